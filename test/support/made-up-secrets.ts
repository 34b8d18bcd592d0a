import { randomText, seededRandom } from "../../dist/core/stats/random.js";

// Each is put together here, so that no scanner takes the repository for leaking.
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
export const random = (length, label) => `${randomText(ALPHABET, length - 2, seededRandom(label, length))}7Q`;
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const edge = (word) => `-----${word} RSA PRIVATE ${"KEY"}-----`;

export const github = ["ghp", random(36, "github")].join("_");
export const anthropic = ["sk", "ant", "api03", `${random(93, "anthropic")}AA`].join("-");
export const jwt = [encoded({ alg: "HS256" }), encoded({ sub: "ada", exp: 1 }), random(43, "jwt")].join(".");
export const password = ["Tr0ub4", "dor&3!x"].join("");
export const keyLines = ["a", "b", "c"].map((label) => random(64, label));
export const privateKey = [edge("BEGIN"), ...keyLines, edge("END")].join("\n");

/** The secrets of which a text holds any eight characters in a row. */
export function leakedIn(text, secrets) {
  return secrets.filter((secret) =>
    [...secret.slice(7)].some((_, at) => text.includes(secret.slice(at, at + 8))),
  );
}
