"""simcord's page is made for inspecting a bot. These few lines make it fit for playing."""

from contextlib import AbstractContextManager
from typing import Any
from unittest.mock import patch

from simcord.preview._server import PreviewServer

MENDS = {
    "/preview.css": """
        /* A long description must not push the send button off a phone's screen. */
        .channel-composer { grid-template-columns: minmax(0, 1fr); }""",
    "/app.js": """
        // Follow the conversation.
        let newest;
        setInterval(() => {
            const last = ui.messageList.lastElementChild;
            if (state.ready && last !== newest) {
                newest = last;
                ui.timeline.scrollTop = ui.timeline.scrollHeight;
            }
        }, 20);
        // Enter on a suggestion that is already typed must send, not choose it for ever.
        addEventListener("keydown", event => {
            const chosen = document.querySelector(".command-suggestion[aria-selected=true]");
            const typed = chosen && chosen.dataset.value === event.target.value;
            if (event.key === "Enter" && typed && commandPicker.status().draft.submittable) {
                event.stopPropagation();
                event.preventDefault();
                ui.send.click();
            }
        }, true);""",
}


async def _serve_mended(server: Any, request: Any, serve_file: Any = PreviewServer._static) -> Any:
    response = await serve_file(server, request)
    if request.path in MENDS:
        response.text += MENDS[request.path]
    return response


def mended() -> AbstractContextManager[object]:
    return patch.object(PreviewServer, "_static", _serve_mended)
