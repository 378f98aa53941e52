// Building elements. Text is only ever set as text, so a name can never become markup.
// @ts-nocheck

export function h(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const properties = parts[0] && parts[0].constructor === Object ? parts.shift() : {};
  fill(element, ...parts);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

const flat = (items) => [].concat(...items.map((item) => (Array.isArray(item) ? flat(item) : [item])));

export function fill(element, ...children) {
  element.textContent = "";
  element.append(...flat(children).filter((child) => child || child === 0));
  return element;
}

/** An element that is redrawn only when its data changes, and keeps the keyboard's place. */
export function section(element, draw) {
  let drawn;
  element.show = (...data) => {
    const key = JSON.stringify(data);
    if (key === drawn) return;
    drawn = key;
    const controls = () => [...element.querySelectorAll("button, select, input")];
    const focused = controls().indexOf(document.activeElement);
    fill(element, draw(...data));
    const control = controls()[focused];
    if (control) control.focus({ preventScroll: true });
  };
  return element;
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?…]$/.test(text) ? "" : ".");
export const lastOf = (items) => items[items.length - 1];
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

let toastTimer;

/** Say something where the person is looking: in the open dialog, or at the foot of the page. */
export function tell(words, tone = "good") {
  const place = document.querySelector("dialog[open] [role=alert]") || document.querySelector("#toast");
  fill(place, h(`p.note.${tone}`, sentence(words)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(place), 8000);
}

export const complain = (error) => tell(error.message, "bad");

export const attempt = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    complain(error);
  }
};

export function button(label, action, properties = {}) {
  let busy = false;
  const onclick = async (event) => {
    if (busy) return;
    busy = true;
    await attempt(action)(event);
    busy = false;
  };
  return h("button", { type: "button", onclick, ...properties }, label);
}

export const primary = (label, action) => button(label, action, { className: "primary" });
export const field = (label, control) => h("label.field", h("span", label), control);
export const choice = (control, label, extra) => h("label.choice", control, h("span", label), extra);
export const checkbox = (checked) => h("input", { type: "checkbox", checked });

export function select(options, value, properties = {}) {
  const element = h("select", properties, options.map(([key, label]) => h("option", { value: key }, label)));
  if (options.some(([key]) => key === value)) element.value = value;
  return element;
}

export function filePicker(label, accept, use) {
  const onchange = attempt(async () => {
    const [file] = input.files;
    input.value = "";
    if (file) await use(file);
  });
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  return [button(label, () => input.click()), input];
}

export function dialog(title, ...content) {
  const element = h("dialog", { "aria-label": title }, h("div.stack",
    h("div.row.spread", h("h2", title), button("Close", () => element.close())),
    h("div.stack", { role: "alert" }),
    content));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
