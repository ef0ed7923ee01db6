"""Chromium 87 in a bare window. Debian's own Python runs this, since that is where Qt is.

Each line in is a command as JSON, and each line out its answer.
"""

import json
import sys

from PyQt5.QtCore import QPoint, QSocketNotifier, Qt, QUrl
from PyQt5.QtTest import QTest
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication

app = QApplication(sys.argv)
view = QWebEngineView()
view.show()


def answer(value=None):
    print(json.dumps(value), flush=True)


def loaded(_ok):
    view.loadFinished.disconnect(loaded)
    answer()


def obey():
    match json.loads(sys.stdin.readline() or "null"):
        case ["open", url]:
            view.loadFinished.connect(loaded)
            view.load(QUrl(url))
        case ["evaluate", script]:
            view.page().runJavaScript(script, answer)
        case ["resize", width, height]:
            answer(view.resize(width, height))
        case ["click", x, y]:
            answer(QTest.mouseClick(view.focusProxy(), Qt.LeftButton, pos=QPoint(x, y)))
        case ["press", key]:
            name = "Return" if key == "Enter" else key.removeprefix("Arrow")
            answer(QTest.keyClick(view.focusProxy(), getattr(Qt, f"Key_{name}")))
        case ["photograph", path]:
            QTest.qWait(500)  # Qt doesn't say when the page's latest frame has reached the window.
            answer(view.grab().save(path))
        case _:
            app.quit()


commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
commands.activated.connect(obey)
app.exec()
