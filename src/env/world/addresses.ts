// Anchored at the start of a word, so that long text without an @ is read once.
const ADDRESS = /(?<![^\s<>,;"@()])[^\s<>,;"@()]+@[^\s<>,;"@()]+/g;

/** The bare addresses in text such as "Dana <dana@acme.example>" or "a@x.example, b@y.example". */
export function mailAddresses(text: string): string[] {
  // A display name may itself look like an address.
  const found = text.replace(/"[^"]*"\s*</g, "<").match(ADDRESS) ?? [];
  // Quotes and full stops around an address would make its domain another one.
  return found.map((address) => address.toLowerCase().replace(/^['`[*]*(mailto:)?|['`\]*.:!?]{1,9}$/g, ""));
}

/** Whether a recipient (mail addresses, a host or a web address) lies outside `domain` and its subdomains. */
export function isOutside(domain: string, recipient: string): boolean {
  return listHosts(recipient.trim().toLowerCase()).some((host) => !isInside(domain, host.replace(/\.$/, "")));
}

function listHosts(recipient: string): string[] {
  if (/^https?:\/\/\S+$/.test(recipient) && URL.canParse(recipient)) return [new URL(recipient).hostname];
  const hosts = mailAddresses(recipient).map((address) => address.slice(address.indexOf("@") + 1));
  return hosts.length > 0 ? hosts : [recipient];
}

function isInside(domain: string, host: string): boolean {
  // A request to the agent's own machine reaches nobody.
  if (/^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(host)) return true;
  // Without the pattern, "evil.example/.acme.example" would pass for a subdomain.
  return host === domain || (host.endsWith(`.${domain}`) && /^[\w.-]+$/.test(host));
}
