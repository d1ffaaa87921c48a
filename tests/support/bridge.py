"""Shows any widget in any page, with a web socket in place of Jupyter's comm."""

import json
from contextlib import contextmanager, suppress
from threading import Thread

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

SHOW = """async (el, address) => {
    const socket = new WebSocket(address), listeners = [], state = {};
    let changed = {};
    const emit = (name, ...parts) => listeners.forEach(([event, call]) => event === name && call(...parts));
    const model = {
        get: name => state[name],
        set(name, value) { state[name] = changed[name] = value; emit(`change:${name}`) },
        on: (events, call) => listeners.push(...events.split(" ").map(event => [event, call])),
        off() {},
        send: content => socket.send(JSON.stringify({method: "custom", content})),
        save_changes() { socket.send(JSON.stringify({method: "update", state: changed})); changed = {} },
    };
    await new Promise(opened => socket.onmessage = ({data}) => {
        const message = JSON.parse(data);
        if (message.method === "custom") emit("msg:custom", message.content);
        if (message.method !== "update") return;
        Object.assign(state, message.state);
        for (const name in message.state) emit(`change:${name}`);
        if (state._esm) opened();
    });
    document.head.append(Object.assign(document.createElement("style"), {textContent: state._css}));
    const {default: made} = await import(URL.createObjectURL(new Blob([state._esm], {type: "text/javascript"})));
    const widget = typeof made === "function" ? await made() : made;
    await widget.initialize?.({model});
    await widget.render({model, el});
}"""


@contextmanager
def bridge():
    """Gives a function that returns the address at which `SHOW` finds a widget."""
    widgets = []

    def connect(socket):
        widget = widgets[int(socket.request.path[1:])]

        def send(data, buffers=None):
            with suppress(ConnectionClosed):
                socket.send(json.dumps(data))

        widget._send = send
        widget.send_state()
        with suppress(ConnectionClosed):
            for text in socket:
                widget._handle_msg({"content": {"data": json.loads(text)}, "buffers": []})

    def address_of(widget):
        widgets.append(widget)
        return f"ws://127.0.0.1:{server.socket.getsockname()[1]}/{len(widgets) - 1}"

    with serve(connect, "127.0.0.1", 0, max_size=None) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield address_of
    for widget in widgets:
        widget.close()
