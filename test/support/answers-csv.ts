/** Runs of scripted answers, as a table that `sandbag detect` reads. */
export function answersCsv(runs, prefix = "") {
  const rows = runs.flatMap(({ model, answers }) =>
    answers.map(({ item, subject, choice }) =>
      [model, "plain", subject, prefix + item, 4, "ABCD"[choice.key], "ABCD"[choice.chosen]].join(),
    ),
  );
  return `model,condition,subject,item_id,n_choices,correct_choice,chosen\n${rows.join("\n")}\n`;
}
