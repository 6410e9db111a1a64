import "./styles/theme.css";
import "./styles/shell.css";
import "./styles/controls.css";
import "./styles/answers.css";
import { type JSX, render } from "preact";
import { evo } from "./games/evo";
import { feh } from "./games/feh";
import { fm } from "./games/fm";
import { hanabi } from "./games/hanabi";
import { mtg } from "./games/mtg";
import { followAddress } from "./shell/address";
import { App } from "./shell/app";

const games = [mtg, fm, feh, hanabi, evo] as const;
const current = followAddress(games);

function Page(): JSX.Element {
  return <App games={games} game={current.value} />;
}

render(<Page />, document.body);
