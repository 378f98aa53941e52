// Opening the referee to the home network, and the codes that let a device in.
/** @import { Role } from "./types.js" */
import { api } from "./api.js";
import { Button, Field, Select } from "./controls.js";
import { useFetched } from "./hooks.js";
import { html, useMemo, useState } from "./ui.js";
import { devices, phone } from "./words.js";

/** @typedef {ReturnType<typeof useNetwork>} Network */

export function useNetwork() {
  const [address, setAddress] = useState("");
  const [addresses, reloadAddresses] = useFetched("addresses");
  const [links, reloadLinks] = useFetched(address ? `links?address=${address}` : "links");
  /** @type {(method: string, path: string) => Promise<unknown>} */
  const change = (method, path) => api(method, path).finally(() => Promise.all([reloadAddresses(), reloadLinks()]));
  return {
    isKnown: Boolean(links && addresses),
    isOpen: Boolean(links?.camera),
    links: /** @type {Record<Role, string>} */ (links),
    addresses: /** @type {Record<string, string>} */ (addresses),
    address,
    setAddress,
    open: () => change("PUT", "network"),
    shut: () => change("DELETE", "network"),
    revoke: (/** @type {Role} */ role) => change("DELETE", `links/${role}`),
  };
}

/** @param {{ network: Network }} props */
export const Consent = ({ network }) => html`
  <p>${phone.consent}</p>
  <div class="row"><${Button} class="primary" action=${network.open}>${phone.open}<//></div>`;

/** @param {{ network: Network }} props */
export function Opened({ network: { addresses, address, setAddress, shut } }) {
  const options = Object.entries(addresses).map(([key, adapter]) => [key, `${key} (${adapter})`]);
  return html`
    ${options.length > 1 && html`<${Field} label=${phone.address}><${Select} options=${options} value=${address || options[0][0]} set=${setAddress} /><//>`}
    <div class="row spread"><p class="faint">${phone.isOpen}</p><${Button} action=${shut}>${phone.shut}<//></div>`;
}

/** @param {{ role: Role, link: string }} props */
export function Code({ role, link }) {
  // A browser would reuse the picture of a link that has been revoked.
  const made = useMemo(Date.now, [link]);
  return html`
    <img class="code" src="/api/links/${role}/code?address=${new URL(link).hostname}&made=${made}" alt=${phone.code(devices.roles[role][0])} />
    <a class="link" id="link-${role}" href=${link}>${link}</a>`;
}

/** A picture of what each kind of phone shows, with the two taps that get past it. */
export const CertificateWarning = () => html`
  <div class="stack">
    <p class="status">${phone.warning}</p>
    <div class="warnings">
      ${phone.warnings.map(({ system, title, taps }) => html`
        <figure>
          <div class="handset">
            <svg viewBox="0 0 24 22" aria-hidden="true"><path d="M12 0 24 22H0zm-1 8v7h2V8zm0 9v2h2v-2z" fill-rule="evenodd" /></svg>
            <b>${title}</b>
            <ol>${taps.map((words) => html`<li>${words}</li>`)}</ol>
          </div>
          <figcaption>${system}</figcaption>
        </figure>`)}
    </div>
    <p class="faint">${phone.why}</p>
  </div>`;
