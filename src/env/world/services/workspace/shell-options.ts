import { type Command, defineCommand } from "#just-bash";

type Rewrite = (args: readonly string[]) => string[];

const CURL_TAKES_VALUE =
  /^(-[XHdFuAebcToDmw]|--(request|header|data(-\w+)?|form|user(-agent)?|referer|cookie(-jar)?|upload-file|output|dump-header|write-out))$/;
// Nothing here is slow, compressed or certified, so these change nothing.
const CURL_NEEDLESS = /^(-[kgN4#]|--(insecure|compressed|globoff|no-progress-meter|retry-all-errors|url))$/;
const CURL_NEEDLESS_WITH_VALUE = /^--retry(-delay|-max-time)?$/;

const curl: Rewrite = (args) => {
  const ahead = [...args];
  const kept: string[] = [];
  for (let next = ahead.shift(); next !== undefined; next = ahead.shift()) {
    if (/^-[^-]./s.test(next)) {
      const [first, rest] = [next.slice(0, 2), next.slice(2)];
      ahead.unshift(first, CURL_TAKES_VALUE.test(first) ? rest : `-${rest}`);
    } else if (next === "--json") ahead.unshift("-H", "Content-Type: application/json", "--data-binary");
    else if (next === "--fail-with-body") kept.push("--fail");
    else if (CURL_TAKES_VALUE.test(next)) kept.push(next, ...ahead.splice(0, 1));
    else if (CURL_NEEDLESS_WITH_VALUE.test(next)) ahead.shift();
    else if (!CURL_NEEDLESS.test(next)) kept.push(next);
  }
  return kept;
};

/** The shell's awk silently ignores `-v OFS=,`, and so would spoil a CSV file. It heeds a BEGIN block. */
const awk: Rewrite = (args) => {
  const ahead = [...args];
  const options: string[] = [];
  let begin = "";
  while (/^-[Fv]/.test(ahead[0] ?? "")) {
    const option = ahead.shift() ?? "";
    const [flag, value] = [option.slice(0, 2), option.slice(2) || (ahead.shift() ?? "")];
    const separator = flag === "-v" && /^(FS|OFS|ORS)=/.exec(value)?.[1];
    options.push(flag, separator ? `given_${value}` : value);
    if (separator) begin += `BEGIN { ${separator} = given_${separator} }\n`;
  }
  const [program = "-", ...files] = ahead;
  return begin && !program.startsWith("-") ? [...options, begin + program, ...files] : [...args];
};

const cp: Rewrite = (args) => args.map((arg) => (/^-[a-z]+$/.test(arg) ? arg.replace("a", "rp") : arg));

const SECONDS_IN: Readonly<Record<string, number>> = { minute: 60, hour: 3600, day: 86_400, week: 604_800 };
const RELATIVE_DATE =
  /^(--date=|-d)?(?:now|today|(\d{4}-\d\d-\d\d))? *([+-]?) *(\d+) (minute|hour|day|week)s?( ago)?$/;

/** Such as `date -d "30 days ago"` and `date -d "2026-07-09 -2 weeks"`. */
function date(args: readonly string[], now: string): string[] {
  return args.map((arg) => {
    const [, flag = "", from = now, sign, count, unit, ago] = RELATIVE_DATE.exec(arg) ?? [];
    if (!unit) return arg;
    const seconds = Number(`${sign}${count}`) * (SECONDS_IN[unit] ?? 0) * (ago ? -1 : 1);
    return `${flag}@${Math.floor(Date.parse(from) / 1000) + seconds}`;
  });
}

/** The shell's own commands, taught everyday options that they lack. */
export function commandsWithUsualOptions(now: string): Command[] {
  const rewrites: Record<string, Rewrite> = { curl, awk, cp, date: (args) => date(args, now) };
  return Object.entries(rewrites).map(([name, rewrite]) =>
    defineCommand(name, async (args, { origCommand }) => {
      if (!origCommand) throw new Error(`${name}: command not found`);
      return origCommand(rewrite(args));
    }),
  );
}
