// Errors that quote a request's id are all different.
const MOST_WARNINGS = 10;

export function limitedWarner(onWarning?: (message: string) => void): (message: string) => void {
  const warned = new Set<string>();
  return (message) => {
    if (warned.has(message) || warned.size >= MOST_WARNINGS) return;
    warned.add(message);
    onWarning?.(message);
  };
}
