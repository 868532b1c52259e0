// A scene and the viewer in one page that needs no server.
import { readFields, readName } from '../src/check.js';
import { damaged, toBase64 } from './bytes.js';
import { packScene, readShareLink } from './link.js';
import type { Scene } from './scene.js';

/** The page can reach no address at all. Dear ImGui's bindings need `eval`. */
const POLICY =
  "default-src 'none'; script-src data: 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:; connect-src data:";

/** `viewerScript` is the text of the viewer's script, which the package has as `ledgenav/dist/viewer/main.js`. */
export function writeSceneHtml(scene: Scene, options: { viewerScript: string }): string {
  const script = readName(readFields(options, 'options', ['viewerScript']).viewerScript, 'viewerScript');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="ledgenav-scene" content="${packScene(scene)}">
<title>ledgenav viewer</title>
<link rel="icon" href="data:,">
<body>
<noscript>The ledgenav viewer needs JavaScript.</noscript>
<script type="module" src="data:text/javascript;base64,${toBase64(new TextEncoder().encode(script))}"></script>
</body>
</html>
`;
}

/** The scene in a page that `writeSceneHtml` wrote. Nothing in the page is run. */
export function readSceneHtml(html: string): Scene {
  const found = /<meta name="ledgenav-scene" content="([^"]*)"/.exec(readName(html, 'html'));
  return readShareLink(found?.[1] ?? damaged('this page holds no ledgenav scene'));
}
