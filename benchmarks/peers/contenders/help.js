/** The `--help` job, which is the same for every program. */
export const helpOf =
  (...program) =>
  () => ({
    command: [...program, "--help"],
    result: (stdout) => ({ score: Number(stdout.includes("Usage:")) }),
  });
