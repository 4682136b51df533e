// The way to the engine of `deduce serve`. The static site has a file of its own in this one's place.

/**
 * Send a request and give its reply. Aborting closes the connection, which ends the server's job.
 * @param {object} request
 * @param {{signal?: AbortSignal, onProgress?: (note: {text: string}) => void}} [options]
 * @returns {Promise<any>}
 */
export async function ask(request, { signal, onProgress } = {}) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("ask", { method: "POST", headers, body: JSON.stringify(request), signal });
    if (!response.ok || !response.body) return { error: await response.text() };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let [rest, reply] = ["", null];
    for (let piece; !(piece = await reader.read()).done;) {
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines.filter(Boolean).map((line) => JSON.parse(line))) {
        if (line.progress) onProgress?.(line.progress);
        else reply = line.reply;
      }
    }
    if (reply) return reply;
  } catch (error) {
    if (signal?.aborted) throw error;
  }
  return { error: "deduce does not answer. Is “deduce serve” still running? Your progress is kept." };
}
