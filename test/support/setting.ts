/** A missing setting fails the test. A skipped test would look like a passed one. */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}. docs/reference/development.md says to what.`);
  return value;
}
