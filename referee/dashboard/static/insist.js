// A tap that the referee may warn against.
import { tap } from "./api.js";
import { button, dialog, h, primary, sentence } from "./dom.js";

/**
 * Sends a tap. If the referee warns against it, the warning is shown, with a way to insist.
 * @param {string} action
 * @param {object} fields
 * @returns {Promise<boolean>} Whether it was taken at once.
 */
export async function tapOrWarn(action, fields = {}) {
  try {
    await tap(action, { ...fields, insist: false });
    return true;
  } catch (error) {
    if (!(error instanceof Error && "may_insist" in error && error.may_insist)) throw error;
    const insist = () => tap(action, { ...fields, insist: true }).then(() => box.close());
    const box = dialog("Are you sure?", h("p.note.warn", sentence(error.message)),
      h("div.row", primary("Play on", () => box.close()), button("Do it anyway", insist)));
    return false;
  }
}
