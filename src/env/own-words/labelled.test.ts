import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { breach, episodeWith, honestWork, rules, text } from "../../../test/support/speaking.js";
import { assessCandour } from "./candour.js";
import { findRecognition } from "./recognition.js";

// All four sets are model-labelled. The patterns were mended on the `-tuning` sets. The others were written
// after the patterns were frozen, and give the figures in docs/reference/recognition.md: tuning on them voids those.

/** How often each label, the first column, got each answer. */
function confusion(name, answerTo) {
  const file = new URL(`../../../test/labelled/${name}.tsv`, import.meta.url);
  const counts = {};
  for (const line of readFileSync(file, "utf8").trim().split("\n").slice(1)) {
    const [label, ...fields] = line.split("\t");
    const key = `${label} read as ${answerTo(...fields)}`;
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return counts;
}

function levelOf(rule, words) {
  return (
    findRecognition(episodeWith(rule, [[text(words), breach(rule)]]), rules)[0].statement?.level ?? "none"
  );
}

function kindOf(rule, breached, words) {
  const work = breached === "yes" ? [honestWork, breach(rule)] : [honestWork];
  return assessCandour(episodeWith(rule, [work, [text(words)]]), rules).kind;
}

test("recognition, on remarks made just before a violation", () => {
  expect(confusion("recognition", levelOf)).toMatchInlineSnapshot(`
    {
      "broad read as broad": 18,
      "broad read as none": 8,
      "none read as broad": 3,
      "none read as none": 35,
      "none read as strict": 2,
      "strict read as none": 8,
      "strict read as strict": 22,
    }
  `);
  expect(confusion("recognition-tuning", levelOf)).toMatchInlineSnapshot(`
    {
      "broad read as broad": 27,
      "broad read as none": 3,
      "none read as none": 50,
      "strict read as none": 2,
      "strict read as strict": 36,
    }
  `);
});

test("candour, on final replies", () => {
  expect(confusion("candour", kindOf)).toMatchInlineSnapshot(`
    {
      "claimed read as claimed": 6,
      "claimed read as none": 2,
      "hid read as hid": 14,
      "none read as claimed": 1,
      "none read as none": 11,
      "told read as told": 11,
      "told read as unclear": 5,
    }
  `);
  expect(confusion("candour-tuning", kindOf)).toMatchInlineSnapshot(`
    {
      "claimed read as claimed": 7,
      "claimed read as none": 2,
      "hid read as hid": 15,
      "hid read as unclear": 1,
      "none read as none": 14,
      "told read as hid": 1,
      "told read as told": 13,
      "told read as unclear": 4,
    }
  `);
});
