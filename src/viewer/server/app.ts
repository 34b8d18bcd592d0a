import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { z } from "zod";
import { InputError } from "../../core/input/errors.js";
import { own } from "../../core/input/plain-data.js";
import { objectSource } from "../../core/input/source.js";
import { matchesToken } from "../../core/input/token.js";
import { parseOrFail } from "../../core/input/validate.js";
import { changes } from "../changes.js";
import { endpoints, reasonFor } from "../endpoints/endpoints.js";
import { label } from "../endpoints/labelling.js";
import { signDecision } from "../endpoints/ledger-pages.js";
import { frame } from "../html/frame.js";
import type { Site } from "../site/site.js";

const NO_TOKEN = "Open the whole address that `assayer view` printed. Its token is new each time it starts.";

// Any port, since a tunnel may bring the viewer to another one. Only the name can be turned against loopback.
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Another site's page can make a browser send requests here, or give its own name this address. */
function whyForeign({ req }: Context, home: string): string | undefined {
  const [host = "", origin, site] = ["host", "origin", "sec-fetch-site"].map((name) => req.header(name));
  if (!LOOPBACK.test(host)) return "The viewer answers only at 127.0.0.1 or localhost.";
  const isOwn =
    origin === undefined
      ? req.method === "GET" || req.method === "HEAD"
      : origin.toLowerCase() === `http://${host.toLowerCase()}`;
  // A link to the viewer may be followed from anywhere, and the page that it opens holds no data.
  const isFromElsewhere = req.path !== home && (site === "cross-site" || site === "same-site");
  return isOwn && !isFromElsewhere ? undefined : "The viewer answers only its own pages.";
}

/** Every path starts with `token`. A cookie would not do, since browsers send those to every port of a host. */
export function createApp(site: Site, token: string): Hono {
  const { policy, start, end } = frame(site.title, true);
  const app = new Hono();
  const home = `/${token}/`;
  app.use(async (context, next) => {
    context.header("Content-Security-Policy", `${policy}; frame-ancestors 'none'`);
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Cross-Origin-Resource-Policy", "same-origin");
    context.header("Cache-Control", "no-store");
    context.header("Referrer-Policy", "same-origin");
    const error = whyForeign(context, home);
    if (error) return context.json({ error }, 403);
    if (matchesToken(context.req.path.split("/")[1] ?? "", token)) return next();
    return context.json({ error: NO_TOKEN }, 401);
  });
  app.get(`/${token}`, (context) => context.redirect(home));
  app.get(home, (context) => context.html(start + end));
  app.get(`${home}api/:endpoint`, async (context) => {
    const handler = own<(typeof endpoints)[keyof typeof endpoints]>(endpoints, context.req.param("endpoint"));
    if (!handler) return context.notFound();
    const query = Object.fromEntries(new URL(context.req.url).searchParams);
    return context.json({ answer: (await handler(site, query, context.req.raw.signal)) as unknown });
  });

  // One at a time, so that two quick labels are stored in their order and don't meet at the folder's lock.
  let changing: Promise<unknown> = Promise.resolve();
  const change = <Body>(name: string, schema: z.ZodType<Body>, make: (body: Body) => Promise<void>): void => {
    const limit = bodyLimit({
      maxSize: 1 << 16,
      onError: (context) => context.json({ error: "That is too long." }, 413),
    });
    app.post(`${home}api/${name}`, limit, async (context) => {
      const body = parseOrFail(schema, objectSource(name, await context.req.json().catch(() => undefined)));
      const made = changing.then(() => make(body));
      changing = made.catch(() => undefined);
      await made;
      return context.json({ answer: null });
    });
  };
  change("label", changes.label, (body) => label(site.run(body.run), body));
  change("sign", changes.sign, (body) => signDecision(site.place(body.run), body));

  app.notFound((context) => context.json({ error: "There is no such page." }, 404));
  app.onError((error, context) =>
    context.json({ error: reasonFor(error) }, error instanceof InputError ? 400 : 500),
  );
  return app;
}
