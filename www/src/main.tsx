import "./styles/theme.css";
import "./styles/elements.css";
import "./styles/components.css";
import { render } from "preact";
import { App } from "./app/App";
import { browserFault } from "./app/browserCheck";
import { catalogue } from "./engine/facts";
import { ask, prepareWorkers } from "./engine/pool";
import { followAddress } from "./state/address";
import { offerFilesToWorkers } from "./state/files/files";
import { restoreFiles } from "./state/files/restore";
import { runWhatTheAddressSays } from "./state/runs/current";
import { messageOf } from "./ui/format";
import { Notice } from "./ui/Notice";

const root = document.getElementById("app") ?? document.body;

function start(): void {
  render(<App />, root);
  Promise.all([ask("catalogue"), restoreFiles()]).then(
    ([loaded]) => {
      catalogue.value = loaded;
      offerFilesToWorkers();
      runWhatTheAddressSays();
      followAddress();
    },
    (error) => render(<App failure={messageOf(error)} />, root),
  );
  prepareWorkers();
}

const fault = browserFault();
if (fault)
  render(
    <main>
      <Notice problem>{fault}</Notice>
    </main>,
    root,
  );
else start();
