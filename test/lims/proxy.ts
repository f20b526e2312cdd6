import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { serve } from './scripted.ts';

export function clearProxyVariables() {
  for (const name of ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY']) {
    vi.stubEnv(name, '');
    vi.stubEnv(name.toLowerCase(), '');
  }
}

/** Whatever it is asked for, it connects only to `port` on loopback. */
export async function startProxy(port, { login, onConnect } = {}) {
  const asked = [];
  const admits = ({ method, url, headers }) => {
    asked.push(`${method} ${url}`);
    return !login || headers['proxy-authorization'] === login;
  };
  const server = createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    const { method, headers } = request;
    const { pathname, search } = new URL(request.url);
    const onward = forward({ host: '127.0.0.1', port, method, headers, path: pathname + search });
    request.pipe(onward).on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode)));
  });
  const sockets = [];
  onTestFinished(() => sockets.forEach((socket) => void socket.destroy()));
  server.on('connect', (request, socket) => {
    sockets.push(socket.on('error', () => {}));
    if (!admits(request)) return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const tunnel = () => {
      const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(onward).pipe(socket);
    };
    if (onConnect) onConnect(socket, tunnel);
    else tunnel();
  });
  const host = `127.0.0.1:${await serve(server)}`;
  return { host, url: `http://${host}`, asked };
}
