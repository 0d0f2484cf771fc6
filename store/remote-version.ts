export async function remoteVersion(address: string): Promise<string> {
  const { openHttp } = await import('./download-http.js');
  const { body, version, total } = await openHttp(address);
  body.on('error', () => {}).destroy();
  return `${version} ${total}`;
}
