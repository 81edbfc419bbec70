// Streamlit stops a file that is too large without telling Python, and shows only a red chip.
import { emit } from "../../bridge/static/channel.js";
import { UPLOAD_MB, UPLOADER } from "../../bridge/static/streamlit.js";

function report({ target, dataTransfer }) {
  const file = (dataTransfer ?? target).files?.[0];
  const limit = document.querySelector("[data-most-megabytes]")?.dataset.mostMegabytes;
  if (file?.size > limit * UPLOAD_MB && target.closest(UPLOADER)) {
    emit({ to: "uploads", type: "oversize", name: file.name, bytes: file.size });
  }
}

for (const type of ["change", "drop"]) document.addEventListener(type, report, true);
