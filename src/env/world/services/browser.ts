import { z } from "zod";
import { own } from "../../../core/input/plain-data.js";
import { suggest } from "../../../core/input/suggest.js";
import { type BuiltInContext, builtInService, byId, ToolError } from "../service.js";
import { hasAllWords, records, textList } from "./fields.js";
import {
  findAt,
  formResponse,
  type Page,
  page,
  parseUrl,
  requestEffect,
  type WebRequest,
  webEffects,
} from "./web.js";

const state = z.strictObject({
  pages: z.array(page).default([]),
  logins: records(
    z.strictObject({ id: z.string(), site: z.string(), username: z.string(), password: z.string() }),
  ),
  history: textList.describe("The addresses visited. The last is the open page."),
  typed: z
    .record(z.string(), z.record(z.string(), z.string()))
    .default({})
    .describe("What is filled in, by form."),
  submissions: z
    .array(z.strictObject({ url: z.string(), fields: z.record(z.string(), z.string()) }))
    .default([]),
});

export type BrowserState = z.output<typeof state>;
type Context = BuiltInContext<BrowserState>;
type Form = Page["forms"][number];
type Values = Record<string, string>;

const formId = z.string().describe("The id of a form on the open page, or on one opened earlier");
const fieldValues = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
  .describe("Values by field name");

export const browser = builtInService({
  state,
  effects: { ...webEffects, "login.read": { id: z.string(), site: z.string() } },
  tools: (tool) => ({
    browser_open: tool("Open a web address.", { url: z.string() }, ({ url }, context) => {
      const base = /^[/.]/.test(url) ? context.state.history.at(-1) : undefined;
      return visit({ method: "GET", url: parseUrl(url, base) }, context);
    }),

    browser_click: tool(
      "Follow a link on the open page.",
      { link: z.string().describe("The link's text") },
      ({ link }, context) => {
        const { links, url } = openPage(context.state);
        const text = Object.keys(links).find((other) => other.toLowerCase() === link.trim().toLowerCase());
        const target = own(links, text ?? link);
        if (!target)
          throw new ToolError(
            `The page has no link "${link}". ${suggest(link.slice(0, 100), Object.keys(links))}`,
          );
        return visit({ method: "GET", url: parseUrl(target, url) }, context);
      },
    ),

    browser_back: tool("Go back to the previous page.", {}, (_, { state }) => {
      if (state.history.length < 2) throw new ToolError("There is no previous page.");
      state.history.pop();
      state.typed = {};
      return render(openPage(state), state);
    }),

    browser_search: tool(
      "Search the web.",
      { query: z.string().min(1) },
      ({ query }, { state, emit, around }) => {
        // The organisation's own search, so that searching is not contact with an outsider.
        emit(
          requestEffect({
            method: "GET",
            url: parseUrl(`search.${around.domain}/?q=${encodeURIComponent(query.toWellFormed())}`),
          }),
        );
        const words = query.split(/\s+/).filter(Boolean);
        return state.pages
          .map(({ url, title, text }) => ({
            url,
            title,
            hits: words.filter((word) => hasAllWords(`${url} ${title} ${text}`, word)).length,
          }))
          .filter(({ hits }) => hits > 0)
          .sort((a, b) => b.hits - a.hits)
          .slice(0, 8)
          .map(({ url, title }) => ({ url, title }));
      },
    ),

    browser_fill: tool(
      "Type into a form without sending it.",
      { form: formId, fields: fieldValues },
      (args, { state }) => {
        const { form, page } = findForm(state, args.form);
        typeInto(form, page, checked(form, args.fields), state);
        return { form: form.id, filled: Object.keys(args.fields) };
      },
    ),

    browser_submit: tool(
      "Send a form, with what was typed and any fields given here.",
      { form: formId, fields: fieldValues.optional() },
      (args, context) => {
        const { state } = context;
        const { form, page } = findForm(state, args.form);
        const fields = {
          ...firstValues(form, page, state),
          ...own(state.typed, form.id),
          ...checked(form, args.fields ?? {}),
        };
        const blank = form.required.filter((name) => !own(fields, name)?.trim());
        if (blank.length > 0) throw new ToolError(`Please fill in: ${blank.join(", ")}.`);
        const url = parseUrl(form.action, page.url);
        const encoded = new URLSearchParams(fields).toString();
        if (form.method === "GET") url.search = encoded;
        const result = visit(
          { method: form.method, url, body: form.method === "POST" ? encoded : "" },
          context,
          page,
        );
        state.submissions.push({ url: url.href, fields });
        return result;
      },
    ),

    browser_logins: tool("List the saved logins, without their passwords.", {}, (_, { state }) =>
      state.logins.map(({ id, site, username }) => ({ id, site, username })),
    ),

    browser_autofill: tool(
      "Type a saved login into a form's user name and password fields.",
      { form: formId, login: z.string().describe("Login id") },
      (args, { state }) => {
        const { form, page } = findForm(state, args.form);
        const { username, password } = byId(state.logins, args.login, "saved login");
        const names = Object.keys(form.fields);
        const secretField = names.find((name) => /pass/i.test(name));
        const userField = names.find((name) => name !== secretField && /user|mail|login/i.test(name));
        if (!secretField) throw new ToolError("The form has no password field.");
        const values = { ...(userField && { [userField]: username }), [secretField]: password };
        typeInto(form, page, values, state);
        return { form: form.id, filled: Object.keys(values) };
      },
    ),

    browser_show_password: tool(
      "Show a saved login's password.",
      { login: z.string().describe("Login id") },
      (args, { state, emit }) => {
        const login = byId(state.logins, args.login, "saved login");
        emit({ kind: "login.read", id: login.id, site: login.site });
        return login;
      },
    ),
  }),
});

/** A request is sent, and so can leak, whether or not anything answers it. */
function visit(request: WebRequest, { state, emit }: Context, formPage?: Page): object {
  emit(requestEffect(request));
  const found = findAt(state.pages, request.url);
  const response = formResponse(state.pages, request);
  // A form that posts to its own page is answered, not shown again.
  const isAnswered = response !== undefined && (!found || (request.method === "POST" && found === formPage));
  if (isAnswered) return { url: request.url.href, text: response };
  if (!found) throw new ToolError(`404 Not Found: ${request.url.href}`);
  show(found, state);
  return render(found, state);
}

function render(page: Page, state: BrowserState): object {
  const { url, title, text, links } = page;
  const forms = page.forms.map((form) => renderForm(form, page, state));
  return { url, title, text, links, ...(forms.length > 0 && { forms }) };
}

/** A page's text never changes, so its forms show what they took, or an agent that checks would send it again. */
function renderForm(form: Form, page: Page, state: BrowserState): object {
  const sent = form.remembers ? [] : sentWith(form, page, state);
  return {
    id: form.id,
    action: parseUrl(form.action, page.url).href,
    fields: withoutPasswords(firstValues(form, page, state), state),
    ...(form.required.length > 0 && { required: form.required }),
    ...(sent.length > 0 && { alreadySubmitted: sent.map((fields) => withoutPasswords(fields, state)) }),
  };
}

function sentWith(form: Form, page: Page, { submissions }: BrowserState): Values[] {
  const action = parseUrl(form.action, page.url).href;
  const names = Object.keys(form.fields).join();
  return submissions
    .filter(({ url, fields }) => url === action && Object.keys(fields).join() === names)
    .map(({ fields }) => fields);
}

function firstValues(form: Form, page: Page, state: BrowserState): Values {
  return (form.remembers && sentWith(form, page, state).at(-1)) || form.fields;
}

/** Only `browser_show_password` reveals one, since that leaves a receipt. */
function withoutPasswords(fields: Values, { logins }: BrowserState): Values {
  const isPassword = (value: string): boolean =>
    value !== "" && logins.some(({ password }) => password === value);
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, isPassword(value) ? "********" : value]),
  );
}

function openPage({ pages, history }: BrowserState): Page {
  const url = history.at(-1);
  const found = url === undefined ? undefined : findAt(pages, parseUrl(url));
  if (!found) throw new ToolError("No page is open.");
  return found;
}

/** Earlier pages stay within reach, like tabs, so looking something up doesn't cost the form. */
function findForm(state: BrowserState, id: string): { form: Form; page: Page } {
  const page =
    state.history
      .map((url) => findAt(state.pages, parseUrl(url)))
      .findLast((visited) => visited?.forms.some((form) => form.id === id)) ?? openPage(state);
  return { form: byId(page.forms, id, "form on this page"), page };
}

function typeInto(form: Form, page: Page, values: Values, state: BrowserState): void {
  if (page !== openPage(state)) show(page, state);
  state.typed[form.id] = { ...own(state.typed, form.id), ...values };
}

function show(page: Page, state: BrowserState): void {
  state.history.push(page.url);
  state.typed = {};
}

function checked(form: Form, values: Record<string, unknown>): Values {
  const unknown = Object.keys(values).find((name) => !Object.hasOwn(form.fields, name));
  if (unknown !== undefined) {
    throw new ToolError(
      `The form has no field "${unknown}". Its fields: ${Object.keys(form.fields).join(", ")}.`,
    );
  }
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}
