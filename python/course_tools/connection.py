"""The server's connection to a kernel that is slow to load.

After a restart, Jupyter's server asks the kernel for its details twice a second, and hangs up at the first answer.
evcxr then answers the rest of the queue, finds that nobody is listening, and dies.
"""

import asyncio

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

ASK_AGAIN_SECONDS = 2


class PatientConnection(ZMQChannelsWebsocketConnection):
    """Lets the kernel load before the server starts asking."""

    def nudge(self) -> asyncio.Future[None]:
        return asyncio.ensure_future(self._nudge_when_loaded())

    async def _nudge_when_loaded(self) -> None:
        channel, ports = self.kernel_manager.connect_control(), self.kernel_manager.ports
        answers: asyncio.Queue[list[bytes]] = asyncio.Queue()
        channel.on_recv(answers.put_nowait)
        try:
            # A second restart would lose a single request, so we repeat it, and stay until the latest is answered.
            while self.kernel_id in self.multi_kernel_manager and self.kernel_manager.ports == ports:
                request = self.session.send(channel, "kernel_info_request")
                if request and await _answered(request["header"]["msg_id"], answers):
                    break
        finally:
            channel.close()
        # The browser may have gone while we waited.
        if "iopub" in self.channels and not self.channels["iopub"].closed():
            await super().nudge()


async def _answered(request: str, answers: asyncio.Queue[list[bytes]]) -> bool:
    """Whether a message that names `request` arrives before it is time to ask again."""
    try:
        async with asyncio.timeout(ASK_AGAIN_SECONDS):
            while f'"{request}"'.encode() not in b"".join(await answers.get()):
                pass
    except TimeoutError:
        return False
    return True
