const AS_CURL: Readonly<Record<string, (value: string) => string[]>> = {
  "-O": (file) => (file === "-" ? [] : ["-o", file]),
  "--output-document": (file) => (file === "-" ? [] : ["-o", file]),
  "--post-data": (text) => ["--data-raw", text],
  "--body-data": (text) => ["--data-raw", text],
  "--post-file": (file) => ["--data-binary", `@${file}`],
  "--body-file": (file) => ["--data-binary", `@${file}`],
  "--method": (method) => ["-X", method],
  "--header": (header) => ["-H", header],
  "--referer": (address) => ["-e", address],
  "--user-agent": (name) => ["-A", name],
  "-U": (name) => ["-A", name],
  ...Object.fromEntries(["-T", "--timeout", "-t", "--tries", "-o"].map((option) => [option, () => []])),
};
const NEEDLESS =
  /^(-[qvcSN4]|-nv|--(quiet|verbose|no-verbose|continue|no-check-certificate|server-response))$/;

/** The arguments with which curl does the same. An option that has no match is kept as one that curl refuses. */
export function asCurlArguments(args: readonly string[]): string[] {
  const ahead = [...args];
  const made = ["-sSfL"];
  let hasOutput = false;
  for (let next = ahead.shift(); next !== undefined; next = ahead.shift()) {
    if (NEEDLESS.test(next)) continue;
    const [, option = next, joined] = /^(--[\w-]+)=(.*)$/s.exec(next) ?? /^(-\w)(.+)$/s.exec(next) ?? [];
    const convert = option.startsWith("-") ? AS_CURL[option] : undefined;
    hasOutput ||= /^(-O|--output-document|--spider)$/.test(option);
    if (convert) made.push(...convert(joined ?? ahead.shift() ?? ""));
    else if (NEEDLESS.test(option)) ahead.unshift(`-${joined}`);
    else if (option === "--spider") made.push("-I");
    else made.push(option.startsWith("-") ? `--wget${option}` : next);
  }
  return hasOutput ? made : [...made, "-O"];
}
