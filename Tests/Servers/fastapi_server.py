"""A task list on FastAPI's stock parts.

Prints its address as a line of JSON, and stops when its input ends.
"""

import json
import socket
import sys
import threading
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Literal

import uvicorn
from fastapi import FastAPI, Form, Response, UploadFile
from pydantic import BaseModel, Field


class Saw(BaseModel):
    kind: Literal["saw"] = "saw"
    teeth: int = 0


class Axe(BaseModel):
    kind: Literal["axe"] = "axe"
    grams: int = 0


class NewChore(BaseModel):
    title: str = Field(min_length=1)
    cost: Decimal
    due: date | None = None
    tool: Saw | Axe | None = None


class Chore(NewChore):
    id: int
    created: datetime


class ChoreChange(BaseModel):
    title: str | None = None
    due: date | None = None


class Stored(BaseModel):
    name: str | None
    caption: str
    size: int


app = FastAPI(title="Chores")
chores: list[Chore] = []
plans: dict[int, bytes] = {}


@app.get("/chores")
def list_chores(since: datetime | None = None) -> list[Chore]:
    return [chore for chore in chores if since is None or chore.created >= since.replace(tzinfo=None)]


@app.post("/chores", status_code=201)
def create_chore(chore: NewChore) -> Chore:
    # A time without an offset, as `datetime.now()` and most database drivers give.
    created = datetime.fromisoformat("2025-03-04T05:06:07.123456")
    chores.append(Chore(id=len(chores), created=created, **chore.model_dump()))
    return chores[-1]


@app.patch("/chores/{chore_id}")
def change_chore(chore_id: int, change: ChoreChange) -> Chore:
    chores[chore_id] = chores[chore_id].model_copy(update=change.model_dump(exclude_unset=True))
    return chores[chore_id]


@app.put("/chores/{chore_id}/plan")
def upload_plan(chore_id: int, plan: UploadFile, caption: Annotated[str, Form()]) -> Stored:
    plans[chore_id] = plan.file.read()
    return Stored(name=plan.filename, caption=caption, size=len(plans[chore_id]))


@app.get("/chores/{chore_id}/plan", responses={200: {"content": {"application/pdf": {}}}})
def download_plan(chore_id: int) -> Response:
    return Response(plans[chore_id], media_type="application/pdf")


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    print(json.dumps({"plain": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
