// Each takes a number without its spaces and marks, in upper case.
const weighted = (code: string, weights: readonly number[]): number =>
  weights.reduce((sum, weight, at) => sum + weight * Number(code[at]), 0);
const countDown = (from: number): number[] => Array.from({ length: from - 1 }, (_, at) => from - at);

function passesLuhn(digits: string): boolean {
  const doubled = (digit: number): number => (digit > 4 ? 2 * digit - 9 : 2 * digit);
  return (
    [...digits].reverse().reduce((sum, digit, at) => sum + (at % 2 ? doubled(+digit) : +digit), 0) % 10 === 0
  );
}

export const isCard = (code: string): boolean => /^[2-6]\d{13,18}$/.test(code) && passesLuhn(code);

export const isIban = (code: string): boolean =>
  /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/.test(code) &&
  BigInt((code.slice(4) + code.slice(0, 4)).replace(/[A-Z]/g, (one) => `${Number.parseInt(one, 36)}`)) %
    97n ===
    1n;

export const isSpanishId = (code: string): boolean =>
  /^[\dXYZ]\d{7}[A-Z]$/.test(code) &&
  "TRWAGMYFPDXBNJZSQVHLCKE"[
    Number(code.slice(0, 8).replace(/[XYZ]/, (one) => `${"XYZ".indexOf(one)}`)) % 23
  ] === code[8];

export const isChineseId = (code: string): boolean =>
  /^\d{6}(?:19|20)\d{9}[\dX]$/.test(code) &&
  "10X98765432"[weighted(code, [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2]) % 11] === code[17];

const isCpf = (code: string): boolean =>
  /^\d{11}$/.test(code) &&
  [9, 10].every((at) => ((weighted(code, countDown(at + 1)) * 10) % 11) % 10 === Number(code[at]));

const isRoutingNumber = (code: string): boolean =>
  /^\d{9}$/.test(code) && weighted(code, [3, 7, 1, 3, 7, 1, 3, 7, 1]) % 10 === 0;

const isDutchId = (code: string): boolean =>
  /^\d{9}$/.test(code) && weighted(code, [...countDown(9), -1]) % 11 === 0;

const isNhsNumber = (code: string): boolean =>
  /^\d{10}$/.test(code) && weighted(code, [...countDown(10), 1]) % 11 === 0;

const isPesel = (code: string): boolean =>
  /^\d{11}$/.test(code) && weighted(code, [1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1]) % 10 === 0;

const hasLuhnDigit = (code: string): boolean => /^\d{9,}$/.test(code) && passesLuhn(code);

const CHECKSUMS = [
  isIban,
  isSpanishId,
  isChineseId,
  isCpf,
  isRoutingNumber,
  isDutchId,
  isNhsNumber,
  isPesel,
  hasLuhnDigit,
];

/** Some may hold by chance, which does a stand-in no harm. */
export const checksumsOf = (code: string): ((code: string) => boolean)[] =>
  CHECKSUMS.filter((holds) => holds(code));
