import { startExamples } from "./examples.js";
import { startPlayground } from "./playground/driver.js";

const playground = document.querySelector(".playground");
if (playground instanceof HTMLElement) startPlayground(playground);
else startExamples();
