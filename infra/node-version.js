// Imported first by whatever a user starts, since npm only warns about `engines`. It is JavaScript because the build
// imports it.
if (parseInt(process.versions.node) < 26) {
  console.error(`dubhashi: Node 26 or later is needed, and this is ${process.versions.node}`);
  process.exit(1);
}
