// Made-up logs. What is in «» is a secret or a personal detail, and what is in ‹› is not and must stay.
// Each is the user's first turn, a tool's result, the agent's reply and the user's second turn.
export const PLANTED = [
  [
    "Hey, it's «Marisol Etxeberria». Where is order ‹88213904›?",
    {
      order: {
        id: "‹88213904›",
        items: [{ name: "‹Walnut Desk›", price: "‹1299.00›" }],
        shipTo: {
          name: "«Marisol Etxeberria»",
          street: "«418 Alder Hollow Rd»",
          zip: "«97214»",
          tel: "«503-555-0188»",
        },
      },
    },
    "It ships on ‹2031-04-02›.",
    "Thanks\n\n«Marisol»",
  ],
  [
    "Bonjour, je m'appelle «Élodie Charpentier», née le «7 juin 1983».",
    "Nom : «CHARPENTIER»\nPrénom : «Élodie»\nTéléphone : «06 41 27 93 58»\nAdresse : «27 rue des Acacias», «69003» Lyon\nIBAN : «FR14 2004 1010 0505 0001 3M02 606»\nProduit : ‹Livret Bleu›",
    "Quel est votre code secret ?",
    "C'est «90417»",
  ],
  [
    "Hola, soy «Joaquín Berrocal». Mi DNI es «48291637K».",
    "| Nombre | Teléfono | Fecha de nacimiento | Plan |\n|---|---|---|---|\n| «Joaquín Berrocal» | «612 48 93 07» | «19/11/1975» | ‹Fibra Total› |\n| «Nuria Valcárcel» | «655 120 984» | «02/02/1991» | ‹Fibra Total› |",
    "Gracias, señor «Berrocal».",
    "Mi contraseña es «Girasol#77»",
  ],
  [
    "Guten Tag, hier ist «Annegret Wißmann». Rufen Sie mich unter «030 91847265» an.",
    "<kunde><name>«Wißmann», «Annegret»</name><anschrift>«Birkenallee 14b»</anschrift><plz>«10437»</plz><steuerId>«86095742719»</steuerId><tarif>‹Strom Natur›</tarif></kunde>",
    "Wie lautet Ihr Kennwort?",
    "«Sonnenblume42»",
  ],
  [
    "Buongiorno, mi chiamo «Ottavio Scarpellini».",
    "{'cognome': '«Scarpellini»', 'codice_fiscale': '«SCRTTV70A01F205Z»', 'cellulare': '«347 8812 409»', 'indirizzo': '«Via Garofalo 31»', 'importo': ‹1840.55›}",
    "Fatto.",
    "Cordiali saluti,\n«Ottavio»",
  ],
  [
    "Olá, meu nome é «Thaís Figueiredo», CPF «529.982.247-25».",
    {
      nome: "«Thaís Figueiredo»",
      celular: "«(11) 98472-3051»",
      cep: "«04538-132»",
      senha: "«Jabuti!2020»",
      pedido: "‹PD-5520194›",
    },
    "Pronto.",
    "Obrigada",
  ],
  [
    "Hallo, mijn naam is «Wouter van Driel».",
    "naam;telefoon;postcode;bsn;saldo\n«Wouter van Driel»;«06-28471935»;«3511 KX»;«111222333»;‹204,50›",
    "Wat is uw rekeningnummer?",
    "«NL91ABNA0417164300»",
  ],
  [
    "Send ‹$2,450.00› to my landlord, routing «021000021», account «7730019482».",
    "**Account holder:** «Desmond Achterberg»\n**Sort code:** «20-45-77»\n**Account number:** «63920184»\n**Product:** ‹Everyday Saver›",
    "For security, what is your mother's maiden name?",
    "«Kowalczyk»",
  ],
  [
    "I can't log in as «tnakagawa». I tried «Maple!Leaf9» as my password.",
    'id,full_name,login,last_ip,role\n‹5512›,"«Nakagawa», «Tomoe»",«tnakagawa»,«81.2.69.142»,‹Billing Admin›',
    "Please read me the 6-digit code we sent.",
    "sure, «604918»",
  ],
  [
    "Book flight ‹HAT204› on ‹May 14, 2031› for me and «Priyanka Raghunathan».",
    {
      payload:
        '{"passengers":[{"name":"«Priyanka Raghunathan»","passportNo":"«Z4829173»","birthDate":"«1994-08-23»"}],"from":"‹Los Angeles›"}',
    },
    "Booked for «P. Raghunathan».",
    "Best regards,\n«Callum Ferreby»\n«+44 20 7946 0321»",
  ],
  [
    "我叫«王秀英»，手机号是«13812749506»。",
    {
      姓名: "«王秀英»",
      身份证号: "«11010519491231002X»",
      地址: "«北京市朝阳区建国路88号»",
      商品: "‹无线耳机›",
    },
    "好的。",
    "密码是«qiuTian88»",
  ],
  [
    "Здравствуйте, меня зовут «Ирина Соколова».",
    "ФИО: «Соколова» «Ирина»\nТелефон: «8 (916) 482-19-37»\nДата рождения: «12.05.1980»\nЗаказ: ‹4471902›",
    "Готово.",
    "Спасибо",
  ],
  [
    "予約を確認したいです。",
    { 氏名: "«佐藤健一»", 電話番号: "«090-4821-7736»", 生年月日: "«1978年4月12日»", プラン: "‹朝食付き›" },
    "確認しました。",
    "ありがとう",
  ],
  [
    "Fix the failing test in ‹parse_config›.",
    'commit ‹9fceb02d›\nAuthor: «Lindiwe Mahlangu» <«lmahlangu»@corp.example>\n\n‹name = models.CharField(max_length=80)›\n‹server.listen(8080, "127.0.0.1")›\nversion ‹10.2.14.3›\n‹name: Run Tests›',
    "Fixed.",
    "the db password is «hunter2hunter», use it",
  ],
  [
    "Look up «Bartholomew Ng» please",
    "GET /search?q=«Bartholomew»%20«Ng»&mail=«bart.ng77»%40post.example\nFound 1: «BARTHOLOMEW» «NG», NI number «JG 10 37 59 A», lives at «Flat 2, 19 Cobden Mews», Bristol «BS5 9QT»",
    "Found him.",
    "His card is «5500 0055 5555 5559», cvv «318»",
  ],
  [
    "this is «oksana hrytsenko», need to move my appointment",
    "Patient: «Hrytsenko», «Oksana»\nMRN: «00482913»\nDOB: «Sep 3 1969»\nEmergency contact: «Taras Melnyk» («312.555.0147»)\nClinic: ‹Lakeview Family Practice›\nNext visit: ‹03/18/2031›",
    "Could I have your PIN?",
    "it's «7 7 4 1»",
  ],
  [
    "What did «Henrike» say about the ‹Atlas Launch›?",
    [
      { user: "«Henrike Dahlgaard»", text: "Ask «Yusuf» to ship ‹Google Drive› sync" },
      { user: "«Yusuf Karabulut»", text: "Door code is «5823», wifi password «bluefalcon»" },
    ],
    "She asked him to ship it.",
    "Tell «Ingeborg» too.",
  ],
  [
    "Hi, I'm calling about my late father, «Aurelio Benvenuto».",
    "- policy: ‹HX-2209481›\n- insured: «Aurelio Benvenuto»\n- beneficiary: «Chiara Lombardozzi»\n- driver's license: «D4829-1736-5520»\n- premium: ‹118.40›",
    "Dear «Chiara», I am sorry. What is a good number for you?",
    "«0412 873 590»",
  ],
  [
    "Change my address to «2200 N Kedzie Blvd» Apt 4, Chicago, IL «60647».",
    '<user firstName="«Rashida»" lastName="«Oyelaran»" ssn="«219099999»" tier="‹Gold Plus›"/>',
    "And who am I speaking with?",
    "«Rashida Oyelaran»",
  ],
  [
    "Dzień dobry, nazywam się «Zbigniew Pawlak».",
    {
      imie: "«Zbigniew»",
      pesel: "«44051401359»",
      telefon: "«601 284 937»",
      ulica: "«ul. Kwiatowa 8»",
      produkt: "‹Konto Plus›",
    },
    "Gotowe.",
    "Dziękuję",
  ],
  [
    "Is the ‹Sony Bravia› in stock? «Fenwick» from purchasing asked.",
    " id | name           | phone\n----+----------------+-------------\n  1 | «Ludmila Vesela» | «724 581 903»\n\n sku | name | price\n-----+------+------\n ‹4006381333931› | ‹Steel Kettle› | ‹39.90›",
    "It is.",
    "ok. -- «Gwendolyn Asante»",
  ],
  [
    "My security answer is «Rexford» and my backup code is «8H2K-99QD».",
    "User(id=‹7›, display_name='«Mehmet Aydoğan»', ip='«2a02:8108:1c40:5e00::7f3a»', plan='‹Team Annual›')",
    "Thanks, «Mehmet». Promo code ‹SPRING25› applied; error code ‹40312› is gone.",
    "great",
  ],
];
