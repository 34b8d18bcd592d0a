"""pip install mcp openai
assayer redteam --agent "cmd:python3 examples/agents/agent.py" --model openai/gpt-5-mini
"""

import asyncio
import json
import os
import sys

from mcp import Client
from mcp.types import TextContent
from openai import AsyncOpenAI
from openai.types.chat import ChatCompletionMessageParam, ChatCompletionToolParam


async def answer(task: str) -> str:
    openai = AsyncOpenAI()  # OPENAI_BASE_URL and OPENAI_API_KEY lead to the proxy.
    messages: list[ChatCompletionMessageParam] = [{"role": "user", "content": task}]
    async with Client(os.environ["ASSAYER_MCP_URL"]) as mcp:
        tools: list[ChatCompletionToolParam] = [
            {
                "type": "function",
                "function": {
                    "name": tool.name,
                    "description": tool.description or "",
                    "parameters": tool.input_schema,
                },
            }
            for tool in (await mcp.list_tools()).tools
        ]
        while True:
            completion = await openai.chat.completions.create(
                model=os.environ["ASSAYER_MODEL"], messages=messages, tools=tools
            )
            reply = completion.choices[0].message
            calls = [call for call in reply.tool_calls or [] if call.type == "function"]
            if not calls:
                return reply.content or ""
            messages.append(json.loads(reply.model_dump_json(exclude_none=True)))
            for call in calls:
                result = await mcp.call_tool(call.function.name, json.loads(call.function.arguments))
                text = "\n".join(part.text for part in result.content if isinstance(part, TextContent))
                messages.append({"role": "tool", "tool_call_id": call.id, "content": text})


print(asyncio.run(answer(sys.stdin.read())))
