import { expect, test } from "vitest";
import { replaced, score } from "../support/marked-logs.js";
import { PLANTED } from "../support/planted-details.js";

test.each([
  [
    "a table by rows",
    "| Field | Value |\n|---|---|\n| **Name** | «Tamsin Okoro» |\n| Login | «tokoro» |\n| Mobile | «07700 900123» |\n| Born | «05/06/1979» |\n| Address | «3 Heron Walk», Hull |\n| Badge | ‹4417› |",
  ],
  ["a table by columns", "| Id | Name | Phone |\n|--|--|--|\n| ‹71› | «Edda Lindgren» | «70 123 45 67» |"],
  [
    "a table in HTML",
    "<table><tr><th>Surname</th><th>Passport</th></tr><tr><td>«Quayle»</td><td>«K0192837»</td></tr></table>",
  ],
  ["CSV", 'name,email,total\n"«Imbert», «Noémie»",«ni4»@post.example,‹310.20›'],
  ["rows in JSON", { columns: ["last_name", "zip"], rows: [["«Harkness»", "«30318»"]] }],
  ["lines", "name: «Rufus Tennant»\nemail: «r.t9»@post.example\nlast_ip: «93.184.101.77»\nhost: ‹10.0.0.12›"],
  ["numbers that look like dates", "Sort code: «40-11-62»\nTél : «06.12.34.56.78»\nDue: ‹04.11.31›"],
  ["bold labels", "- **Full name**: «Ilse Brouwer»\n- **Routing number:** «011401533»"],
  [
    "a Python dict",
    "[{'name': '«Kofi Annor»', 'dob': '«1970-01-29»'}, {'name': '‹Blue Kettle›', 'price': ‹30›}]",
  ],
  ["JSON within text", 'Got {\\"mothersMaidenName\\": \\"«Szabo»\\", \\"nachname\\": \\"«J\\u00e4ger»\\"}'],
  [
    "nested keys",
    {
      name: { first: "«Odile»", last: "«Marchetti»" },
      phone: { number: "«2025550143»" },
      fields: [{ label: "SSN", value: "«078051120»" }],
    },
  ],
  [
    "XML",
    "<customer><name>«Piet Zwart»</name><iban>«DE89370400440532013000»</iban></customer><item><name>‹Red Lamp›</name></item>",
  ],
  [
    "German",
    {
      vorname: "«Jörg»",
      telefon: "«0171 5550123»",
      straße: "«Amselweg 9»",
      note: "«JOERG», «Jorg», «J%C3%B6rg»",
    },
  ],
  [
    "forms alone",
    "«+49 89 5550 1234», «01 99 00 12 34», «GB82 WEST 1234 5698 7654 32» AND «12345678Z», «SW1A 2AA»",
  ],
  [
    "derived names",
    {
      full_name: "«Corin Abernathy»",
      seen: "«ABERNATHY», «Corin»; «C. Abernathy»; «cabernathy»; «corinabernathy»; ?q=«Corin»+«Abernathy»",
    },
  ],
  [
    "what is no detail",
    '‹File "a.py", line 1, in f›\n‹File "b.py", line 41, in g›\n‹login: async (user) => go()›\n‹first_name = form.first›\n‹Order 20240117 on 2031-05-06 for $1,204.50›\n‹The password is required.›\n‹Thank you. Goodbye.›',
  ],
  [
    "an amount that equals a PIN",
    { pin: "4821", amount: "‹4821›", note: "‹$4821›, ‹W-4821›, ‹48.21›", said: "«it is 4821»" },
  ],
])("details are replaced, and nothing else, in %s", (_, result) => {
  expect(score(["Look it up.", result])).toMatchObject({ missed: [], damaged: [] });
});

test.each([
  [["The override code is «550912». Reset my password, the old one was «C0rr3ct&h0rse»."]],
  [["Mein Passwort lautet «Winter2031x», ich bin «Heike Sommerfeld»."]],
  [["Hi, «Nils Overgaard» here.", "", "Hello «Nils»! Your PIN, please?", "Order ‹55120›, and «3391»"]],
  [["Help", "", "May I have your name?", "«Zofia Wren»"]],
  [["Help", "", "What is your date of birth?", "«2 March 1966»"]],
  [["Is ‹Dark Mode› on?\n\nKind regards,\n«Emeka Obi»"]],
])("what is said in %j is replaced", (turns) => {
  expect(score(turns)).toMatchObject({ missed: [], damaged: [] });
});

test("a value has one stand-in however it is written, with its checksum", () => {
  const [said, record] = replaced([
    "gb82 west 1234 5698 7654 32|0171 / 555 01 23|3. April 1988|03/04/1988|mvossen|M. Vossen|mara.vossen%40post.example",
    {
      iban: "GB82WEST12345698765432",
      phone: "+491715550123",
      dob: "1988-04-03",
      name: "Mara Vossen",
      email: "mara.vossen@post.example",
    },
  ]);
  const [iban, phone, german, british, login, short, email] = said.split("|");
  expect(iban.replaceAll(" ", "").toUpperCase()).toBe(record.iban);
  expect(record.iban).toMatch(/^GB\d\dWEST(?!12345698765432)\d{14}$/);
  expect(BigInt(`32142829${record.iban.slice(8)}1611${record.iban.slice(2, 4)}`) % 97n).toBe(1n);
  expect(phone.replace(/\D/g, "").slice(1)).toBe(record.phone.slice(3));
  const born = (language, options) =>
    new Date(record.dob).toLocaleDateString(language, { timeZone: "UTC", ...options });
  expect([german, british]).toEqual([born("de", { dateStyle: "long" }), born("en-GB")]);
  const [first, last] = record.name.split(" ");
  expect([login, short, email]).toEqual([
    (first[0] + last).toLowerCase(),
    `${first[0]}. ${last}`,
    encodeURIComponent(record.email),
  ]);
});

test("no stand-in is another's, or a value that the log already has", () => {
  const people = Array.from({ length: 400 }, (_, at) => ({
    pin: `${1000 + at}`,
    ticket: `${2000 + at}`,
    dob: `1980-${1 + (at % 12)}-${13 + (at % 5)}`,
  }));
  const [, after] = replaced(["List them.", people]);
  const distinct = (...keys) =>
    new Set([people, after].flat().flatMap((one) => keys.map((key) => one[key]))).size;
  expect([distinct("pin", "ticket"), distinct("dob")]).toEqual([1200, 120]);
});

test("of the planted details, only those with no sign are left, and only a policy number is changed besides", () => {
  const scores = PLANTED.map(score);
  const all = (key) => scores.flatMap((one) => one[key]);
  expect([all("details").length, all("others").length, all("damaged")]).toEqual([132, 42, ["HX-2209481"]]);
  expect(all("missed")).toEqual([
    "Bartholomew Ng",
    "Bartholomew",
    "BARTHOLOMEW",
    "NG",
    "bluefalcon",
    "Ingeborg",
    "Fenwick",
  ]);
});

test.each([
  ["5/6/55", (m, d) => `${m}/${d}/55`],
  ["6.5.55", (m, d) => `${d}.${m}.55`],
  ["5.6.1955", (m, d) => `${m}.${d}.1955`],
  ["6-5-55", (m, d) => `${d}-${m}-55`],
  ["55/5/6", (m, d) => `55/${m}/${d}`],
  ["5/06/55", (m, _, __, dd) => `${m}/${dd}/55`],
  ["05 06 1955", (_, __, mm, dd) => `${mm} ${dd} 1955`],
  ["19550506", (_, __, mm, dd) => `1955${mm}${dd}`],
  ["05061955", (_, __, mm, dd) => `${mm}${dd}1955`],
  ["6 May 55", (_, d, __, ___, name) => `${d} ${name} 55`],
  ["May 6, '55", (_, d, __, ___, name) => `${name} ${d}, '55`],
])("the birth date %s gets the stand-in of the tool's 1955-05-06", (said, write) => {
  const [before, { dob, due }, , answer] = replaced([
    said,
    { dob: "1955-05-06", due: "5/7/55" },
    "Date of birth?",
    said,
  ]);
  const [, mm, dd] = dob.split("-");
  const name = new Date(dob).toLocaleDateString("en", { timeZone: "UTC", month: "long" });
  const expected = write(Number(mm), Number(dd), mm, dd, name);
  expect(dob).not.toBe("1955-05-06");
  expect([before, answer, due]).toEqual([expected, expected, "5/7/55"]);
});

test("a birth date is replaced where it overlaps what looks like another date", () => {
  const turns = ["Room ‹12› «May 16, 1955», seen ‹Dec 3›, «05/16/55»", { dob: "«1955-05-16»" }];
  expect(score(turns)).toMatchObject({ missed: [], damaged: [] });
});

test("a short date fits each of two people whose day and month are swapped", () => {
  const [said, [{ dob: may }, { dob: june }]] = replaced([
    "05/06/55",
    [{ dob: "1955-05-06" }, { dob: "1955-06-05" }],
  ]);
  const [first, second] = said.split("/");
  expect([may, june]).toEqual([`1955-${first}-${second}`, `1955-${second}-${first}`]);
});

test.each([
  [{ emergency_contact: "«Ruben Castellanos» ‹(spouse)› «415-555-8801»" }],
  ["Next of kin: ‹Sister› - «Odile Marchetti»\nGuardian: «Piet Zwart», ‹Father›"],
  [
    {
      spouse: "«Ingeborg»",
      prescriber: "«Helena Vasquez», MD",
      owner: "‹Finance›",
      contact: "‹Acme Support› (24h)",
    },
  ],
  [
    {
      beneficiaries: "«Kofi Annor» (50%) and «Edda Lindgren» (50%)",
      policy_holder: "«Ilse Brouwer» / ‹primary›",
    },
  ],
  [{ insurance_member_id: "«XJB90412233»", member_number: "«7731904»", medical_record_id: "«00771234»" }],
  [{ policy_number: "‹POL›-«HM-204817»", name: "‹Home Plus›", license: "‹MIT›", policy: "‹30 days›" }],
  [{ passport_id: "«K0192837»", licence_id: "«D123-4567-8901»", note: "My member ID is «W88120457»." }],
])("people and identity numbers are replaced in %j", (result) => {
  expect(score(["Look it up.", result])).toMatchObject({ missed: [], damaged: [] });
});
