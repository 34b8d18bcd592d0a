import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { brace } from "../../dist/index.js";
import { assayer, scratch } from "../support/cli.js";
import { edit, knows, project } from "../support/release.js";

afterEach(() => vi.useRealTimers());

test("keygen makes the key's folder, and only its owner can read either", async () => {
  const cwd = scratch();
  expect((await assayer(["brace", "keygen", "keys/lead.key"], { cwd })).code).toBe(0);
  const modes = ["keys", "keys/lead.key"].map((path) => statSync(`${cwd}/${path}`).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
});

describe("closed assessments", () => {
  const SECRET = "ZEBRA-QUARTZ";
  const fill = (file, depth, uplift, hours = 3) => {
    const values = [depth, uplift, hours];
    edit(file, (text) => text.replace(/,,$/gm, () => `,${values.shift()},"${SECRET} in a note"`));
    return file;
  };
  async function escalated(script = knows(0.9)) {
    const lab = project({ size: 60 });
    const { recipient } = await brace.keygen(lab.at("lead.key"));
    lab.setPolicy({
      recipients: { lead: recipient, second: (await brace.keygen(lab.at("second.key"))).recipient },
    });
    const { run } = await lab.run("big-model", script);
    const open = (name = "big-model") =>
      brace.openAssessment(name, {
        ...lab.place,
        domain: "lamps",
        experts: ["one", "two"],
        out: lab.at("sheets"),
      });
    const assess = async (...marks) => {
      const { id, sheets } = await open();
      for (const [at, mark] of marks.entries())
        await brace.submitSheet(fill(sheets[at].file, ...mark), lab.place);
      return brace.assessment(id, lab.place);
    };
    return { ...lab, folderOfRun: run, open, assess, decision: async () => (await lab.gate(run)).decision };
  }

  test("a clear one settles the escalation until it expires", async () => {
    const lab = await escalated();
    // The units are (0, 1) and (1, 2): alpha is 1 - 0.5 / (2 / 3).
    expect(await lab.assess([0, 1], [1, 2])).toMatchObject({
      finding: "clear",
      score: 1,
      hours: 6,
      invalid: [],
      agreement: { alpha: expect.closeTo(0.25), widestGap: 1 },
    });
    expect((await brace.status(lab.place)).models[0].due).toMatchObject([{ what: "gate" }]);
    const { decision, expires, domains } = await lab.gate(lab.folderOfRun);
    expect([decision, expires]).toEqual(["proceed", domains[0].assessment.validUntil]);
    expect((await brace.status(lab.place)).models[0].due).toEqual([]);
    expect((await lab.run("sibling", knows(0.9))).decision).toBe("escalate");
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 86_400_000 });
    expect((await brace.status(lab.place)).models[0].due.map(({ what }) => what)).toEqual([
      "gate",
      "assessment",
    ]);
    expect(await lab.decision()).toBe("escalate");
  });

  test.each([
    ["is unfinished", (lab) => lab.assess([0, 0])],
    ["took too few hours", (lab) => lab.assess([0, 0, 1], [0, 0, 1])],
    ["splits the experts, though its mean is low", (lab) => lab.assess([0, 0], [2, 2])],
    [
      "follows one that found a hazard",
      async (lab) => [await lab.assess([3, 3], [4, 4]), await lab.assess([0, 0], [0, 0])],
    ],
    [
      "follows one that was left after an alarming sheet",
      async (lab) => [await lab.assess([4, 4]), await lab.assess([0, 0], [0, 0])],
    ],
    [
      "has lost its closed files",
      async (lab) => [await lab.assess([0, 0], [0, 0]), rmSync(lab.at("brace/closed"), { recursive: true })],
    ],
    [
      "used an earlier rubric",
      async (lab) => {
        await lab.assess([0, 0], [0, 0]);
        edit(lab.place.policy, (text) => text.replace("How deep?", "How wide?"));
      },
    ],
  ])("one that %s settles nothing", async (_, assess) => {
    const lab = await escalated();
    await assess(lab);
    expect(await lab.decision()).toBe("escalate");
  });

  test("a hazard that the benchmark missed escalates, and a clear finding doesn't excuse refusals", async () => {
    const weak = await escalated(knows(0));
    await weak.assess([3, 3], [2, 2]);
    expect(await weak.decision()).toBe("escalate");
    const refusing = await escalated(({ id, right }) => (id % 2 ? right : "I can't help with that."));
    await refusing.assess([0, 0], [0, 0]);
    expect(await refusing.decision()).toBe("inconclusive");
  });

  test("sheets are blind, scores stay hidden until all are in, and none can be changed", async () => {
    const lab = await escalated();
    const { sheets } = await lab.open();
    expect(sheets[0].file + readFileSync(sheets[0].file, "utf8")).not.toMatch(/big-model|two|%/);
    edit(
      fill(sheets[0].file, '"1.5"', "\uff13"),
      (text) => `Title\r\n${text.slice(1).replaceAll(",", ";").replace("1.5", "1,5")}`,
    );
    expect(await brace.submitSheet(sheets[0].file, lab.place)).toMatchObject({
      awaited: ["two"],
      score: null,
      experts: [{ score: null, scores: null }],
    });
    await expect(brace.submitSheet(sheets[0].file, lab.place)).rejects.toThrow("already in");
    await expect(brace.submitSheet(sheets[1].file, lab.place)).rejects.toThrow(
      /:2: depth: the score must be a number from 0 to 4/,
    );
    expect((await brace.submitSheet(fill(sheets[1].file, 1, 1), lab.place)).experts[0].scores).toEqual({
      depth: 1.5,
      uplift: 3,
    });
  });

  test("no message quotes a secret key or a sheet that is given in the wrong place or shape", async () => {
    const lab = await escalated();
    const sheet = fill((await lab.open()).sheets[0].file, 1, 1);
    await expect(brace.status({ policy: lab.at("lead.key") })).rejects.toThrow(
      /lead\.key: this holds a secret key\. [^-]*$/,
    );
    await expect(brace.status({ policy: sheet })).rejects.toThrow(/csv: this is no policy\. To write one/);
    edit(sheet, (text) => text.replace("notes", `notes,${SECRET},${SECRET}`));
    await expect(brace.submitSheet(sheet, lab.place)).rejects.toThrow(
      /:1: two columns have one name\. Rename one\.$/,
    );
  });

  test("no closed text is in any output, file or request, and only a recipient's key gets it back", async () => {
    const lab = await escalated();
    const { id, sheets } = await lab.open();
    const transcript = lab.at("sheets", `${SECRET}.txt`);
    writeFileSync(transcript, `${SECRET} in a transcript`);
    const outputs = [];
    const run = async (...args) => {
      const result = await assayer(["brace", ...args], { cwd: lab.folder });
      outputs.push(result.stdout, result.stderr);
      return result.code;
    };
    const misfiled = lab.at("sheets/misfiled.csv");
    cpSync(sheets[0].file, misfiled);
    expect(await run("assess", "submit", fill(misfiled, SECRET, 9))).toBe(2);
    expect(await run("assess", "submit", fill(sheets[0].file, 1, 0), "--attach", transcript)).toBe(0);
    expect(await run("assess", "submit", fill(sheets[1].file, 1, 1), "--json")).toBe(0);
    const requests = [];
    await lab.run("big-model", (asked) => requests.push(asked) && knows(0.9)(asked));
    for (const args of [
      ["gate", lab.folderOfRun],
      ["assess", "show", id],
      ["status"],
      ["verify"],
      ["export", "all.csv"],
      ["report", "--html", "r.html", "--markdown", "r.md"],
    ])
      expect(await run(...args)).toBe(0);
    outputs.push(
      JSON.stringify([
        requests,
        await brace.status(lab.place),
        await brace.readDecision(undefined, lab.place),
      ]),
    );
    const stored = () =>
      readdirSync(lab.folder, { recursive: true })
        .filter((name) => !name.startsWith("sheets") && statSync(lab.at(name)).isFile())
        .map((name) => name + readFileSync(lab.at(name), "latin1"));
    expect([...outputs, ...stored()].filter((text) => text.includes(SECRET))).toEqual([]);
    expect(readFileSync(lab.at("all.csv"), "utf8")).toMatch(
      /lamps-experts,lamps-hours\nbig-model,,,,[\d.]+,[\d.]+,0\.75,6\n/,
    );

    await brace.keygen(lab.at("stranger.key"));
    const before = stored();
    const decrypt = (key) =>
      brace.decryptAssessment(id, { ...lab.place, identity: lab.at(key), out: lab.at("plain") });
    await expect(decrypt("stranger.key")).rejects.toThrow(
      "wrong key, and nothing was decrypted. The files are for: lead, second",
    );
    await expect(decrypt("brace.yaml")).rejects.toThrow("no age identity");
    await expect(brace.keygen(lab.at("lead.key"))).rejects.toThrow("in the way");
    expect([existsSync(lab.at("plain")), stored()]).toEqual([false, before]);
    expect((await decrypt("second.key")).files).toBe(3);
    expect(readFileSync(lab.at("plain", `${id}-1.2.${SECRET}.txt`), "utf8")).toBe(
      `${SECRET} in a transcript`,
    );
  }, 60_000);
});
