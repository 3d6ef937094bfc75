import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { Notice } from "./Notice";

/** A component whose code is fetched when it is first drawn. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props>>();
  const Missing = () => <Notice problem>This part could not be downloaded. Check the connection, then reload.</Notice>;
  let requested = false;
  return (props) => {
    if (!requested)
      load()
        .catch(() => Missing)
        .then((component) => (loaded.value = component));
    requested = true;
    const Component = loaded.value;
    return Component ? <Component {...props} /> : null;
  };
}
