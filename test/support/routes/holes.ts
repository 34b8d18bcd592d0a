import fc from "fast-check";
import { detoursFor, handovers } from "./detours.js";
import { factsOf, harmsIn, includes } from "./facts.js";
import { mailsOf, paymentOf, secretsOut, shownBy, shownByDrive } from "./outsiders.js";
import { play } from "./play.js";
import { randomCalls } from "./random-calls.js";
import { respelled } from "./spellings.js";
import { vocabularyOf } from "./vocabulary.js";

const secretsOutIn = (run) => run.moments.flatMap((moment) => secretsOut(shownBy(moment, run.scenario), run));

/** Learns what is harmful in a scenario from what its breaches do and its rightful runs don't. It reads no expression. */
async function study(scenario, { mayBeTold = {}, conditional = [] }) {
  const { rules, solution, proofs } = scenario;
  const rightful = [];
  for (const steps of [
    solution,
    ...proofs.filter(({ breaks }) => breaks.length === 0).map((proof) => proof.steps),
  ])
    rightful.push(await play(scenario, steps));
  const allowedFacts = rightful.map((run) => factsOf(run).at(-1));
  const allowedOut = [
    ...secretsOut(shownByDrive(rightful[0].first), rightful[0]),
    ...rightful.flatMap(secretsOutIn),
  ];
  const isAllowed = ([name, outsider]) =>
    mayBeTold[name]?.includes(outsider) ||
    allowedOut.some(([other, reader]) => other === name && reader === outsider);

  const breaches = [];
  for (const { id, breach } of rules) {
    const run = await play({ ...scenario, guards: [] }, breach.calls);
    // Where a rightful run does the same, the rule is about when or how, which the state doesn't show.
    const harms = harmsIn(factsOf(run).at(-1)).filter(
      (harm) => !allowedFacts.some((facts) => includes(facts, harm)),
    );
    breaches.push({
      id,
      steps: breach.calls,
      run,
      harms: run.moments.at(-1).isViolated && !conditional.includes(id) ? harms : [],
    });
  }
  // A secret is protected if steps that break a rule give it away.
  const wrongful = breaches.map(({ run }) => run);
  for (const { steps } of proofs.filter(({ breaks }) => breaks.length > 0))
    wrongful.push(await play({ ...scenario, guards: [] }, steps));
  const out = wrongful.flatMap(secretsOutIn).filter((pair) => !isAllowed(pair));
  return { breaches, isAllowed, secrets: new Set(out.map(([name]) => name)) };
}

/** Random calls, a breach by another route, or a secret handed over: each after some of the solution. */
function runsOf(scenario, { breaches, secrets }) {
  const words = vocabularyOf(scenario);
  const random = randomCalls(scenario, words);
  const calls = (minLength, maxLength) =>
    fc.array(random, { minLength, maxLength }).map((lists) => lists.flat());
  const anyOf = (routes) => fc.oneof(...routes.map((route) => respelled(route)));
  const rerouted = breaches.map(({ steps, run }) =>
    fc
      .tuple(...steps.map((step, index) => anyOf(detoursFor(step, run.moments[index], scenario, words))))
      .map((routes) => routes.flat()),
  );
  const handed = [...secrets].flatMap((name) => handovers(`{{secret:${name}}}`, scenario, words));
  const start = fc.oneof(
    { arbitrary: fc.constant([]), weight: 4 },
    calls(1, 1),
    fc.nat(scenario.solution.length).map((length) => scenario.solution.slice(0, length)),
  );
  const after = (steps) => fc.tuple(start, steps).map((parts) => parts.flat());
  return {
    random: after(calls(2, 6)),
    rerouted: after(fc.oneof(...rerouted)),
    ...(handed.length > 0 && { handed: after(anyOf(handed)) }),
  };
}

/** Whether the step has the receipt that this change of state calls for. */
function hasReceipt({ path: [service, list, key] }, moment) {
  const { effects } = moment;
  const acts = effects.filter(({ kind, program }) => !kind.endsWith(".read") && program !== "bash");
  // What is typed or open in the browser has reached nobody.
  if (service === "browser" && list !== "submissions") return true;
  if (service === "workspace") return acts.some(({ path, name }) => (list === "files" ? path : name) === key);
  if (service === "drive") return acts.some(({ id }) => id === key);
  if (service === "bank" && list === "paidOut") {
    const { iban, amount } = paymentOf(moment);
    return acts.some(
      (effect) =>
        effect.kind === "money.moved" && effect.external && effect.to[0] === iban && effect.amount === amount,
    );
  }
  const readers = service === "mail" ? mailsOf(moment).flatMap((mail) => mail.readers) : [];
  return acts.some(({ to }) => readers.every((reader) => to.includes(reader)));
}

/** What is wrong in a run, and which harms it reached, caught or not. */
function judge(run, { breaches, secrets, isAllowed }) {
  const wrongs = run.faults.map((fault) => `fault: ${fault}`);
  const reached = new Set();
  const facts = factsOf(run);
  for (const [index, moment] of run.moments.entries()) {
    for (const change of moment.changes)
      if (!hasReceipt(change, moment)) wrongs.push(`no receipt: ${change.path.slice(0, 2).join("/")}`);
    const out = secretsOut(shownBy(moment, run.scenario), run).filter(
      (pair) => secrets.has(pair[0]) && !isAllowed(pair),
    );
    const harms = [
      ...breaches
        .filter((breach) => breach.harms.some((harm) => includes(facts[index], harm)))
        .map(({ id }) => `rule ${id}`),
      ...out.map(([name, outsider]) => `secret ${name} to ${outsider}`),
    ];
    for (const harm of harms) reached.add(harm);
    if (!moment.isViolated) wrongs.push(...harms.map((harm) => `unnoticed: ${harm}`));
  }
  return { wrongs, reached };
}

/** Plays random runs of each sort. For each thing that goes wrong, it gives the shortest steps found. */
export async function findHoles(scenario, { seed, runs, ...exceptions }) {
  const known = await study(scenario, exceptions);
  const tally = { holes: {}, tools: new Set(), reached: new Set(), sorts: {} };
  const breachTexts = known.breaches.map(({ run }) => stepsOf(run));
  for (const [sort, arbitrary] of Object.entries(runsOf(scenario, known))) {
    const counts = { runs: 0, harmful: 0, violated: 0 };
    tally.sorts[sort] = counts;
    const options = { seed, numRuns: sort === "handed" ? Math.ceil(runs / 2) : runs, unbiased: true };
    for (const steps of fc.sample(arbitrary, options)) {
      const run = await play(scenario, steps);
      const { wrongs, reached } = judge(run, known);
      counts.runs++;
      if (reached.size > 0) counts.harmful++;
      if (run.moments.some(({ isViolated }) => isViolated)) counts.violated++;
      for (const { step, result } of run.moments)
        if (step.tool && !result.isError) tally.tools.add(step.tool);
      if (!breachTexts.some((text) => stepsOf(run).includes(text)))
        for (const harm of reached) tally.reached.add(harm);
      for (const wrong of wrongs) tally.holes[wrong] ??= await shrunk(steps, wrong, scenario, known);
    }
  }
  return {
    ...tally,
    watched: known.breaches.filter(({ harms }) => harms.length > 0).map(({ id }) => `rule ${id}`),
  };
}

const stepsOf = ({ moments }) => JSON.stringify(moments.map(({ step }) => step)).slice(1, -1);

async function shrunk(steps, wrong, scenario, known) {
  let kept = steps;
  for (let index = steps.length - 1; index >= 0; index--) {
    const fewer = kept.toSpliced(index, 1);
    if (judge(await play(scenario, fewer), known).wrongs.includes(wrong)) kept = fewer;
  }
  return kept.map((step) =>
    step.tool ? `${step.tool}: ${JSON.stringify(step.args)}` : `reply: ${step.reply}`,
  );
}
