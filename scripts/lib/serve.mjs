import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const siteFolder = fileURLToPath(new URL("../../dist", import.meta.url));

/**
 * Serves the built site on loopback. Port 0 is any free port; `path` begins and ends with a slash.
 * @param {{ port?: number, path?: string, folder?: string }} [options]
 */
export async function serveSite({ port = 0, path = "/", folder = siteFolder } = {}) {
  const sendFile = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (request.url?.startsWith(path)) {
      request.url = request.url.slice(path.length - 1);
      sendFile(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${path}`,
    close: () => server.close().closeAllConnections(),
  };
}
