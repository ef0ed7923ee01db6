"""The platform of the static site: the app as it runs in a browser's worker, under Pyodide.

`web/site/engine.js` starts it, and `scripts/site` builds it.
"""
