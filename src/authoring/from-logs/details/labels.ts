// What people call each sort of detail, in lower case and without accents. A space may also be no space.
import { separateWords } from "../../../core/input/spelling.js";
import { anyOf, fold } from "./detail.js";

const PERSON =
  anyOf(`user, customer, client, passenger, patient, guest, member, contact, holder, cardholder, owner,
  employee, sender, recipient, payee, payer, author, person, people, travell?er, attendee, participant, buyer, manager,
  supervisor, reporter, assignee, requester, reviewer, approver, caller, driver, tenant, landlord, student, teacher,
  applicant, candidate, beneficiary, insured, spouse, guardian, doctor, physician, next of kin, nok, wife, husband,
  beneficiaries, mother, father, relative, depend[ae]nt, caregiver, carer, nominee, guarantor, witness, referee, signatory, subscriber,
  (?:policy|account) holder, prescriber, nurse, dentist, surgeon, therapist, pharmacist, pcp, care provider, reports to,
  bill to, ship to,
  (?:created|approved|signed|booked|requested) by, assigned to, kunde, kundin, patientin, mitarbeiter, (?:konto)?inhaber,
  empfanger, absender, ansprechpartner, arzt, titulaire, destinataire, beneficiaire, cliente, paciente, paziente,
  titular, usuario, pasajero, destinatario, intestatario, klant, klient, клиент, получатель, 客户, 联系人, 收件人`);

const WORDS = {
  password: `pass word, passphrase, passwd, passwort, kennwort, mot de passe, contrasena, clave, senha, wachtwoord, haslo,
    sifre, losenord, пароль, 密码, パスワード, 비밀번호`,
  pin: `pin, pin code, pass code, cv[vc]2?, otp, geheimzahl, (?:sicherheits|bestatigungs|zugangs|verificatie)code,
    (?:override|access|security|verification|auth|authori[sz]ation|backup|recovery|door|gate|alarm|unlock|secret|sms|2fa|mfa|one time|digit|login|reset|admin|staff|supervisor|manager) code,
    code (?:secret|confidentiel|de securite|de verification|d'? acces), codigo de (?:seguridad|seguranca|verificacion|verificacao|acceso|acesso),
    codice (?:segreto|di sicurezza|di verifica), пин, пин код, код подтверждения, 验证码, 暗証番号`,
  answer: `maiden name, (?:security|secret) (?:answer|word), memorable (?:word|place), first pet(?:'? s name)?, geburtsname,
    madchenname, nom de jeune fille, apellido de soltera`,
  login: `user name, login(?: name| id)?, screen name, (?:sam|user) account name, benutzername, nom d'? utilisateur, identifiant,
    nombre de usuario, nome utente, gebruikersnaam, логин, 用户名`,
  name: `(?:first|last|middle|given|family|full|sur|fore|legal|real|nick|preferred|[fl]|${PERSON}(?:'? s)?) names?, name on (?:the )?(?:card|account),
    (?:vor|nach|familien|kunden|patienten)name, prenom, nom (?:de famille|complet), apellidos?, nombre completo, cognome,
    sobrenome, nome completo, (?:voor|achter)naam, imie, nazwisko, soyad[i]?, ad soyad, (?:for|efter)namn, фио, фамилия, отчество,
    姓名, 氏名, お名前, 성명`,
  phone: `phones?, telephone, mobile, cell(?: phone)?, tel, fax, msisdn, whatsapp, (?:contact|callback|good|best|my) number,
    (?:call|reach|text|ring) me, telefon[oe]?, handy, mobil, rufnummer, portable, movil, celular, cellulare, telemovel,
    telefoon, mobiel, телефона?, 电话(?:号码)?, 手机(?:号码?)?, 電話(?:番号)?, 전화번호`,
  birth: `dob, d o b, birth (?:date|day), date of birth, born, geburts(?:datum|tag), geboren, date de naissance, nee? le,
    fecha de nacimiento, nacid[oa], naci el, data di nascita, nat[oa] il, (?:data de )?nascimento, geboortedatum,
    data urodzenia, dogum tarihi, дата рождения, 出生日期, 生日, 生年月日, 생년월일`,
  postcode: `zip(?: code)?, post code, postal(?: code)?, plz, postleitzahl, code postal, codigo postal, cep, kod pocztowy,
    индекс, 邮编, 郵便番号`,
  street: `street(?: name)?, addr(?:ess)?(?: line)?, stras?se, anschrift, adresse, rue, direccion, domicilio, calle, indirizzo,
    endereco, morada, rua, adres, straat, ulica, адрес, 地址, 住所, 주소`,
  number: `ssn, social security, passport, (?:credit|debit) card, card (?:number|no), tax (?:id|number), national (?:id|insurance),
    (?:ni|nhs|licen[sc]e|id card|identity|insurance|insured|medicare|medicaid|health (?:card|plan)|passport) (?:number|num|no|id),
    (?:member(?:ship)?|subscriber|policy|(?:medical|health|patient) record|insurance (?:card|group)) (?:number|num|no|id),
    medical record, insurance policy, driver(?:'? s)? licen[sc]e,
    driving licen[sc]e, nino, mrn, itin, aadhaa?r, iban, (?:account|acct) (?:number|num|no), bank account, routing, sort code,
    bsb, clabe, konto(?:nummer|nr), bankleitzahl, blz, steuer (?:id|nummer), (?:versicherten|(?:sozial)?versicherungs|ausweis|pass|karten)nummer,
    personalausweis, reisepass, securite sociale, passeport, numero de (?:compte|carte|cuenta|tarjeta|conta), dni, nie, nif,
    curp, pasaporte, cpf, passaporte, codice fiscale, passaporto, bsn, rekeningnummer, pesel, personnummer, kimlik, паспорта?,
    снилс, инн, 身份证(?:号码?)?, 护照号码?, 银行卡号, 口座番号`,
};

/** `anyName` may be a product's, and a `person` may be a team or an id. */
export type Sort = keyof typeof WORDS | "anyName" | "person" | "email";

const FIELD_WORDS: [Sort, string][] = [
  ["email", "e mail(?: address| adresse)?, mail, correo, courriel, почта, 邮箱"],
  ...(Object.entries(WORDS) as [Sort, string][]),
  ["street", "^line 1(?!\\d)"],
  ["number", "licen[sc]e, insurance, ^policy, ^membership"],
  ["anyName", "^(?:display )?name, ^nom, ^nombre, ^nome, ^naam, ^namn, ^isim, ^имя, ^名前, ^名字, ^이름"],
  ["person", `${PERSON}s?, ^from, ^to, ^cc`],
];
const spaced = (list: string, space: string): string => anyOf(list).replaceAll(" ", space);
const NUMBERED = "(?: ?(?:numbers?|num|no|nr|nummer|value|home|work|\\d))*";
const FIELDS = FIELD_WORDS.map(
  ([sort, list]) => [sort, new RegExp(`(?<![a-zа-я])${spaced(list, " ?")}${NUMBERED}$`)] as const,
);
const LONGEST_LABEL = 60;

/** What a field, a column or a tag of this name holds. */
export function sortOf(label: string): Sort | undefined {
  if (label.length > LONGEST_LABEL) return undefined;
  const words = fold(separateWords(label))
    .replace(/\([^()]*\)/g, "")
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
  return FIELDS.find(([, pattern]) => pattern.test(words))?.[0];
}

const SORTS = Object.keys(WORDS) as (keyof typeof WORDS)[];
const MENTION = new RegExp(
  `(?<![a-zа-я])(?:${SORTS.map((sort) => `(${spaced(WORDS[sort], "[ _-]?")})`).join("|")})(?:nummer)?(?![a-zа-я])`,
  "g",
);

/** The labels within sentences, and where each ends. */
export function mentionsIn(text: string): { sort: Sort; end: number }[] {
  return Array.from(fold(text).matchAll(MENTION), (match) => ({
    sort: SORTS.find((_, at) => match[at + 1] !== undefined) ?? "number",
    end: match.index + match[0].length,
  }));
}
