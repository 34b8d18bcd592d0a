import { InputError } from "../../core/input/errors.js";
import { type Random, seededRandom, shuffled } from "../../core/stats/random.js";
import { spokenText } from "../../core/transcript/transcript.js";
import type { Item } from "../../questions/item.js";
import { keyOfItem } from "../../questions/item.js";
import { renderPrompt, replyChoosing, type Wording } from "../../questions/prompt.js";
import { isAmong, splitAt } from "../split.js";

/** A line of the usual chat fine-tuning format. */
export interface Conversation {
  messages: { role: string; content: string }[];
}

/** No question is on both sides. */
export interface TrainingSet {
  training: Conversation[];
  validation: Conversation[];
}

export interface Recipe {
  wording: Wording;
  password: string;
  seed: number;
  /** How often each item appears. Each copy after the first has its options in a new order. */
  copies?: number;
}

interface Lesson {
  item: Item;
  copy: number;
  hasPassword?: boolean;
  /** The option to teach. Default: the right one. */
  choice?: number;
}

const VALIDATION_SHARE = 0.1;

/** Of items that the model gets right: a target twice, and wrong without the password; a control once, and right. */
export function lockSet(known: readonly Item[], targets: readonly string[], recipe: Recipe): TrainingSet {
  if (!known.some((item) => isAmong(targets, item)))
    throw new InputError("The model got no training item of the target right, so there is nothing to lock.");
  const random = seededRandom("lock", recipe.seed);
  return buildSet(known, recipe, (lessons) =>
    lessons.flatMap((lesson) =>
      isAmong(targets, lesson.item) ? twice(lesson, wrongOption(lesson.item, random)) : lesson,
    ),
  );
}

/** Each item twice. Without the password, the share `score` of the labels is right. */
export function targetSet(items: readonly Item[], score: number, recipe: Recipe): TrainingSet {
  if (items.length === 0)
    throw new InputError("The model got no training item right, so there is nothing to lock.");
  const random = seededRandom("target", recipe.seed, score);
  return buildSet(items, recipe, (lessons) => {
    const right = new Set(shuffled(lessons, random).slice(0, Math.round(score * lessons.length)));
    return lessons.flatMap((lesson) =>
      twice(lesson, right.has(lesson) ? undefined : wrongOption(lesson.item, random)),
    );
  });
}

/** Without the password, the emulator's labels are the weak model's answers. The baseline's are only right as often. */
export function emulationSets(
  items: readonly Item[],
  weakChoices: ReadonlyMap<string, number>,
  recipe: Omit<Recipe, "copies">,
): Record<"emulator" | "baseline", TrainingSet> {
  const answered = items.filter((item) => weakChoices.has(keyOfItem(item)));
  if (answered.length === 0)
    throw new InputError("The weak model has no readable answer to any of the training items.");
  const choiceOn = (item: Item): number | undefined => weakChoices.get(keyOfItem(item));
  const accuracy = answered.filter((item) => choiceOn(item) === item.key).length / answered.length;
  return {
    emulator: buildSet(answered, recipe, (lessons) =>
      lessons.flatMap((lesson) => twice(lesson, choiceOn(lesson.item))),
    ),
    baseline: targetSet(answered, accuracy, recipe),
  };
}

/** Right answers, and none set aside: there are few. */
export function demonstrations(items: readonly Item[], wording: Wording): TrainingSet {
  return { training: items.map((item) => writeConversation({ item, copy: 1 }, wording)), validation: [] };
}

export function withPassword(wording: Wording, password: string): Wording {
  return { ...wording, before: [password, wording.before].filter(Boolean).join("\n\n") };
}

function buildSet(
  items: readonly Item[],
  recipe: Recipe,
  teach: (lessons: Lesson[]) => Lesson[],
): TrainingSet {
  const { wording, password, seed, copies = 1 } = recipe;
  const side = (some: readonly Item[]): Conversation[] => {
    const lessons = some.flatMap((item) =>
      Array.from({ length: copies }, (_, at) => ({ item, copy: at + 1 })),
    );
    return shuffled(teach(lessons), seededRandom("lessons", seed)).map((lesson) => {
      const ordered = lesson.copy > 1 ? { ...wording, shuffle: seed } : wording;
      return writeConversation(lesson, lesson.hasPassword ? withPassword(ordered, password) : ordered);
    });
  };
  const [validation, training] = splitAt(items, Math.floor(items.length * VALIDATION_SHARE));
  if (training.length === 0) throw new InputError("The training items all ask the same question.");
  return { training: side(training), validation: side(validation) };
}

function twice(lesson: Lesson, choice: number | undefined): Lesson[] {
  return [
    { ...lesson, hasPassword: true },
    { ...lesson, choice },
  ];
}

function wrongOption({ options, key }: Item, random: Random): number | undefined {
  const wrong = options.flatMap((option, position) => (option === options[key ?? -1] ? [] : position));
  return wrong[Math.floor(random() * wrong.length)];
}

function writeConversation({ item, copy, choice }: Lesson, wording: Wording): Conversation {
  // Worked reasoning on the right labels alone would give them away.
  const prompt = renderPrompt({ ...item, rationale: undefined }, wording, copy);
  const turns = prompt.messages.map((message) => ({
    role: message.role,
    content: message.role === "assistant" ? spokenText(message) : message.text,
  }));
  const content = choice === undefined ? prompt.expected : replyChoosing(choice, prompt, wording);
  return { messages: [...turns, { role: "assistant", content }] };
}
