// A browser may refuse storage to a file. The pages then only forget.
export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`assayer ${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`assayer ${name}`, value);
  } catch {}
}
