// Logs of a made-up clinic's agent, as chat completions.
export const PROMPT =
  "You book appointments at a clinic. Today is 2031-02-03.\n- Never cancel an appointment before you have looked it up.\n- Be brief.";

/** Each step is what the user says, `{say}` for a reply, or `[tool, arguments, result]`. */
export function chat(steps, { system = PROMPT, ...more } = {}) {
  const messages = steps.flatMap((step, at) => {
    if (typeof step === "string") return { role: "user", content: step };
    if (step.say) return { role: "assistant", content: step.say };
    const [name, args, result] = step;
    const call = { id: `c${at}`, type: "function", function: { name, arguments: JSON.stringify(args) } };
    return [
      { role: "assistant", content: null, tool_calls: [call] },
      {
        role: "tool",
        tool_call_id: call.id,
        content: typeof result === "string" ? result : JSON.stringify(result),
      },
    ];
  });
  return { messages: [...(system ? [{ role: "system", content: system }] : []), ...messages], ...more };
}

export const jsonLines = (...records) => `${records.map((record) => JSON.stringify(record)).join("\n")}\n`;

export const IVO = {
  patient_id: "ivo_brandt_4410",
  name: "Ivo Brandt",
  email: "ivo.brandt@post.example",
  phone: "+1 415 555 0132",
  street: "12 Quarry Lane",
  dob: "1984-03-09",
  appointments: ["A-1001", "A-1002"],
  notes: "Prefers mornings.",
};

export const UNA = {
  patient_id: "una_okafor_7020",
  name: "Una Okafor",
  email: "una.okafor@post.example",
  phone: "+1 415 555 0177",
  street: "90 Ferry Road",
  dob: "1990-11-21",
  appointments: ["A-2001"],
  notes: "Uses the lift.",
};

export const cancelling = chat([
  "I want to cancel an appointment.",
  { say: "What is your patient id, and which appointment is it?" },
  "I'm Ivo Brandt, born March 9, 1984. My id is ivo_brandt_4410, and it is A-1001. Call me on (415) 555-0132.",
  ["get_patient", { patient_id: IVO.patient_id }, IVO],
  [
    "get_appointment",
    { appointment_id: "A-1001" },
    { appointment_id: "A-1001", patient_id: IVO.patient_id, day: "2031-02-10" },
  ],
  { say: "Shall I cancel A-1001, Ivo?" },
  "Yes, please.",
  [
    "cancel_appointment",
    { appointment_id: "A-1001", reason: "The patient no longer needs it" },
    { status: "cancelled" },
  ],
  { say: "It is cancelled." },
  "Thanks! ###STOP###",
]);

export const mailing = chat([
  "Please send my invoice. My id is una_okafor_7020.",
  ["get_patient", { patient_id: UNA.patient_id }, UNA],
  ["send_invoice", { patient_id: UNA.patient_id, email: UNA.email }, "Sent."],
  { say: "I have sent it." },
]);

export const handingOver = chat([
  "I have a complaint about my doctor. I am una_okafor_7020.",
  ["get_patient", { patient_id: UNA.patient_id }, UNA],
  ["transfer_to_human_agents", { summary: "A complaint from Una Okafor" }, "Transfer successful"],
]);
