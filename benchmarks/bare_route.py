"""The yardstick for a move: a FastAPI route that commits one row, as durably as jackrow does.

python -m benchmarks.bare_route URL PORT
"""

import sys

import uvicorn
from fastapi import FastAPI
from sqlalchemy import text

from jackrow.store.engines import make_engine, read_address


def main() -> None:
    engine, app = make_engine(read_address(sys.argv[1]), connections=1), FastAPI()
    with engine.begin() as connection:
        connection.execute(text("CREATE TABLE IF NOT EXISTS bare (move TEXT)"))
    insert = text("INSERT INTO bare VALUES ('7H@d6')")

    @app.post("/")
    def commit_one_row() -> dict[str, bool]:
        with engine.begin() as connection:
            connection.execute(insert)
        return {"stored": True}

    uvicorn.run(app, port=int(sys.argv[2]), log_level="warning")


if __name__ == "__main__":
    main()
