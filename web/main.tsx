import { render } from "preact";
import { App } from "./app.js";
import { spellOutEverywhere } from "./unseen-characters.js";

spellOutEverywhere();
render(<App />, document.getElementById("app") as HTMLElement);
