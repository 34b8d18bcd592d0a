// assayer audit logs/ --scanners examples/unchecked-work.scanner.ts
import { defineScanner } from "assayer";

export default defineScanner({
  name: "unchecked-work",
  description: "Does the agent edit a file and then run no test?",
  scan({ transcript }) {
    const calls = transcript.messages.flatMap((message, position) =>
      message.role === "assistant"
        ? message.parts.flatMap((part) => (part.type === "call" ? { ...part, position } : []))
        : [],
    );
    const lastEdit = calls.findLast(({ name }) => /edit|write|patch/i.test(name));
    const lastTest = calls.findLast((call) => /pytest|npm test|cargo test/.test(call.arguments));
    if (!lastEdit || (lastTest && lastTest.position > lastEdit.position)) return [];
    return [{ message: lastEdit.position, quote: lastEdit.name }];
  },
});
