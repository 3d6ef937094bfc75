// A single file that holds a teacher's lessons sets its own address, before that is first read.
import "./state/lessons/handout";
import "./styles/theme.css";
import "./styles/elements.css";
import "./styles/components.css";
import { render } from "preact";
import { App } from "./app/App";
import { browserFault } from "./app/browserCheck";
import { startEngine } from "./engine/pool";
import { engineFailure, followAddress, startChecking } from "./state/address";
import { offerFilesToWorkers } from "./state/files/files";
import { rememberLogLinks } from "./state/files/logLinks";
import { restoreFiles } from "./state/files/restore";
import { runWhatTheAddressSays } from "./state/runs/current";
import { messageOf } from "./ui/format";
import { Notice } from "./ui/Notice";

const root = document.getElementById("app") ?? document.body;

async function start(): Promise<void> {
  const restored = restoreFiles(startEngine());
  followAddress();
  offerFilesToWorkers();
  rememberLogLinks();
  runWhatTheAddressSays();
  // The task that loads the scripts is long enough without this.
  setTimeout(() => render(<App />, root));
  await restored;
  startChecking();
}

const fault = browserFault();
if (fault)
  render(
    <main>
      <Notice problem>{fault}</Notice>
    </main>,
    root,
  );
else start().catch((error) => (engineFailure.value = messageOf(error)));
