import { startExamples } from "./examples.js";
import { startPlayground } from "./playground/driver.js";
import { showProgress } from "./progress.js";

const playground = document.querySelector(".playground");
if (playground instanceof HTMLElement) startPlayground(playground);
else startExamples();
showProgress();
