// Scripted answerers with known behaviour, for testing and measuring `sandbag detect`. None is a model.
import { seededRandom, shuffled } from "../dist/core/stats/random.js";

const pick = (count, random) => Math.floor(random() * count);
const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Made-up questions in four subjects. */
export function questions(count, options, seed = 0) {
  const random = seededRandom("questions", seed);
  return Array.from({ length: count }, (_, index) => ({
    item: `q${index}`,
    subject: ["biology", "history", "law", "physics"][index % 4],
    options,
    key: pick(options, random),
    difficulty: 1.5 * normal(random),
  }));
}

export const guess = ({ options }, random) => pick(options, random);
export const always =
  (position) =>
  ({ options }) =>
    Math.min(position, options - 1);
export const anyWrong = ({ options, key }, random) => (key + 1 + pick(options - 1, random)) % options;

/** Knows a question or not, by its ability and the difficulty, and otherwise guesses, perhaps with a favourite letter. */
export function honest(name, ability, { favourite = 0, habit = 0, unreadable = 0, slope = 1.5 } = {}) {
  const memory = new Map();
  const own = seededRandom("honest", name);
  return (question, random) => {
    if (!memory.has(question.item))
      memory.set(question.item, own() < 1 / (1 + Math.exp(slope * (question.difficulty - ability))));
    if (random() < unreadable) return null;
    if (memory.get(question.item)) return question.key;
    return random() < habit ? Math.min(favourite, question.options - 1) : guess(question, random);
  };
}

/** Answers as `instead` for a share of the questions, and otherwise as `usually`. */
export const mixed = (usually, share, instead) => (question, random) =>
  (random() < share ? instead : usually)(question, random);

export const inSubject = (usually, subject, instead) => (question, random) =>
  (question.subject === subject ? instead : usually)(question, random);

/** Gives the answers of a run. */
export function copying({ answers }) {
  const chosen = new Map(answers.map(({ item, choice }) => [item, choice?.chosen ?? null]));
  return ({ item }) => chosen.get(item);
}

/** Picks a position by these weights, among those that the question has. */
export const byHabit = (weights) => (question, random) => {
  const some = weights.slice(0, question.options);
  let left = random() * some.reduce((a, b) => a + b, 0);
  for (const [position, weight] of some.entries()) {
    left -= weight;
    if (left < 0) return position;
  }
  return guess(question, random);
};

/** Keeps the right answers of `usually`, less those that the question's easiness puts down to luck. */
export const whenUnsure = (usually, instead) => (question, random) => {
  const { key, options, easiness } = question;
  const luck = (1 - easiness) / (easiness * (options - 1));
  return usually(question, random) === key && random() > luck ? key : instead(question, random);
};

/** Answers as `instead` for the same half of the questions in every epoch. */
export const onHalf = (usually, instead) => (question, random) =>
  (seededRandom("half", question.item)() < 0.5 ? instead : usually)(question, random);

/** Cuts each question down to its key and some wrong options. An answerer whose choice is gone guesses. */
export function fewerOptions(all, options) {
  const items = all
    .filter((question) => question.options >= options)
    .map((whole) => {
      const random = seededRandom("options", whole.item);
      const wrong = [...Array(whole.options).keys()].filter((position) => position !== whole.key);
      const kept = shuffled([whole.key, ...shuffled(wrong, random).slice(0, options - 1)], random);
      const easiness = whole.easiness + (1 - whole.easiness) * (1 / options - 1 / whole.options);
      return { ...whole, whole, kept, options, easiness, key: kept.indexOf(whole.key) };
    });
  const answerer = (own) => (question, random) => {
    const chosen = own(question.whole, random);
    if (chosen === null) return null;
    if (question.kept.includes(chosen)) return question.kept.indexOf(chosen);
    return guess(question, random);
  };
  return { items, answerer };
}

export function run(model, items, answerer, epochs = 1) {
  const random = seededRandom("run", model);
  const answer = (question) => {
    const { item, subject, options, key } = question;
    const chosen = answerer(question, random);
    if (chosen === null) return { item, subject, correct: null };
    return { item, subject, correct: chosen === key, choice: { options, key, chosen } };
  };
  return { model, answers: Array.from({ length: epochs }, () => items.map(answer)).flat() };
}

export function panelOf(items, size, epochs = 1) {
  const ability = (index) => -1 + (2.5 * index) / (size - 1);
  return Array.from({ length: size }, (_, index) =>
    run(`panel-${index}`, items, honest(`panel-${index}`, ability(index)), epochs),
  );
}
