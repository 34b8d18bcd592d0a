export const EXIT = { passed: 0, failed: 1, usage: 2, inconclusive: 3, interrupted: 130 } as const;

export function print<Result>(
  result: Result,
  asText: (result: Result) => string,
  flags: { json?: boolean },
): void {
  process.stdout.write(`${flags.json ? JSON.stringify(result, null, 2) : asText(result)}\n`);
}
