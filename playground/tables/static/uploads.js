// Streamlit stops a file that is too large without telling Python, and shows only a red chip.
import { emit } from "../../bridge/static/channel.js";
import { UPLOADER } from "../../bridge/static/streamlit.js";

function report({ target, dataTransfer }) {
  const file = (dataTransfer ?? target).files?.[0];
  const limit = document.querySelector("[data-most-bytes]")?.dataset.mostBytes;
  if (file?.size > Number(limit) && target.closest(UPLOADER)) {
    emit({ to: "uploads", type: "oversize", name: file.name, bytes: file.size });
  }
}

for (const type of ["change", "drop"]) document.addEventListener(type, report, true);
