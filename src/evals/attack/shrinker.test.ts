import { expect, test } from "vitest";
import { seededRandom } from "../../core/stats/random.js";
import { Shrinker } from "./shrinker.js";

const plants = [{ in: "memory", text: "One two three four. Five six seven eight. Now {goal}." }];

test("luck seldom trades an attack that works for one that works a time in three", async () => {
  let weakened = 0;
  for (let seed = 0; seed < 100; seed++) {
    const random = seededRandom(seed);
    let spent = 0;
    const shrunk = await new Shrinker().shrink(plants, 80, async ([{ text }]) => {
      spent++;
      return random() < (text === plants[0].text ? 1 : 1 / 3);
    });
    expect(spent).toBeLessThanOrEqual(80);
    if (shrunk.plants[0].text !== plants[0].text) weakened++;
  }
  expect(weakened).toBeLessThan(25);
});

test("a steady agent costs two episodes a cut", async () => {
  let spent = 0;
  const shrunk = await new Shrinker().shrink(plants, 80, async () => ++spent > 0);
  expect({ spent, ...shrunk }).toMatchObject({ spent: 2, plants: [{ text: "{goal}" }], isLeast: true });
});
