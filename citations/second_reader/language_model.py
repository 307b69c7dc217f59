"""A small client for the language model that an office may put behind any OpenAI-compatible endpoint."""

import hashlib
import os
import re
import time
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.conf import settings

from citations.errors import InputError, gettext_noop, storable_text

if TYPE_CHECKING:
    import openai

_RETRYABLE_STATUSES = (408, 409, 429)
_STATUSES_OF_ONE_REQUEST = (400, 413, 422)
_MOST_WAITS = 3
# Any other finish reason, such as "length" or vLLM's "abort", is a reply that broke off.
_NATURAL_ENDS = ("stop", "eos", "eos_token", "end_turn", "stop_sequence")
_THINKING_STARTS = re.compile(r"<think(?:ing)?>|\[THINK\]")
_THINKING_ENDS = re.compile(r"</think(?:ing)?>|\[/THINK\]")

# Characters in a token: cautious estimates, and more than any tokeniser reaches.
_HEBREW_PER_TOKEN, _ENGLISH_PER_TOKEN, _MOST_PER_TOKEN = 2, 4, 6
_SMALLEST_CONTEXT = 500  # tokens
_NEAR = 5  # tokens between a cut question and the round size of the context
_PADDING = "\n." * 50


class ModelError(InputError):
    """The model gave no usable reply. `endpoint_down` says that other requests would now fail as well."""

    def __init__(self, message: str, *, endpoint_down: bool = False, **params: object) -> None:
        super().__init__(message, **params)
        self.endpoint_down = endpoint_down


class RetryableModelError(ModelError):
    """A timeout, a rate limit, an outage or a cut-off reply: the same request may succeed later."""


class TooLongError(ModelError):
    """The question was not sent."""


@dataclass
class LanguageModel:
    base_url: str
    name: str
    api_key: str = field(default="", repr=False)
    timeout: float = 60
    context: int = 16_384  # tokens
    takes_temperature: bool = True  # Some hosted models refuse any temperature but their own.

    def room(self, instructions: str) -> int:
        """How many characters of data fit beside these instructions, with a quarter of the context left to reply in."""
        tokens = self.context * 3 // 4 - len(instructions) // _ENGLISH_PER_TOKEN
        return tokens * _HEBREW_PER_TOKEN

    def ask(self, instructions: str, data: str) -> str:
        """The model's whole reply to the whole question, without its thinking.

        `data` travels in a message of its own, apart from the instructions.
        """
        if len(data) > self.room(instructions):
            message = gettext_noop("The text does not fit in %(tokens)s tokens. Raise LEGALREVIEW_LLM_CONTEXT.")
            raise TooLongError(message, tokens=self.context)
        completion = self._complete(instructions, data)
        if self._was_cut(instructions, data, _tokens_read(completion)):
            message = gettext_noop(
                "The language model read only %(tokens)s tokens of the text. "
                "Enlarge its context, or set LEGALREVIEW_LLM_CONTEXT to its true size."
            )
            raise ModelError(message, tokens=_tokens_read(completion))
        return _whole_reply(completion)

    def _was_cut(self, instructions: str, data: str, tokens: int) -> bool:
        """Ollama drops what does not fit and says nothing, but its count of tokens shows it."""
        if tokens < _SMALLEST_CONTEXT:  # The endpoint does not count.
            return False
        if len(instructions) + len(data) > tokens * _MOST_PER_TOKEN:
            return True
        is_round = any((tokens + _NEAR) % unit <= 2 * _NEAR for unit in (1000, 1024))
        # A round count may be chance. It is a limit if a longer question counts no more.
        return is_round and _tokens_read(self._complete(instructions, data + _PADDING)) <= tokens

    def _complete(self, instructions: str, data: str, waits_left: int = _MOST_WAITS) -> Any:
        client = self._client
        import openai

        try:
            return client.chat.completions.create(
                model=self.name,
                messages=[{"role": "system", "content": instructions}, {"role": "user", "content": data}],
                temperature=0 if self.takes_temperature else openai.omit,
                extra_headers=self._headers(),
            )
        except openai.APITimeoutError as error:
            message = gettext_noop("The language model did not answer within %(seconds)s seconds.")
            raise RetryableModelError(message, seconds=self.timeout) from error
        except openai.APIConnectionError as error:
            message = gettext_noop("The language model cannot be reached. Check LEGALREVIEW_LLM_BASE_URL.")
            raise RetryableModelError(message, endpoint_down=True) from error
        except openai.APIStatusError as error:
            status = error.status_code
            names_temperature = status in _STATUSES_OF_ONE_REQUEST and "temperature" in error.response.text.lower()
            if self.takes_temperature and names_temperature:
                self.takes_temperature = False
                return self._complete(instructions, data, waits_left)
            wait = _seconds_to_wait(error.response.headers.get("Retry-After", ""))
            if _is_passing(status) and waits_left and wait is not None and wait <= self.timeout:
                time.sleep(wait)
                return self._complete(instructions, data, waits_left - 1)
            raise _refusal(status) from error
        except (openai.APIError, ValueError) as error:
            raise _garbled() from error

    @cached_property
    def _client(self) -> "openai.OpenAI":
        try:
            import openai
        except ImportError as error:
            message = gettext_noop('A language model needs the "openai" package. Install legalreview[llm].')
            raise ModelError(message, endpoint_down=True) from error
        return openai.OpenAI(
            base_url=self.base_url,
            api_key="unused",  # Keeps OPENAI_API_KEY from being read; `_headers` sets the real one.
            timeout=self.timeout,
            max_retries=0,
            # A ruling goes to the configured address and to no other that a redirect may name.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )

    def _headers(self) -> dict[str, Any]:
        """Our key alone. The package would add what OPENAI_* variables hold, which is meant for another host."""
        from openai import omit

        custom = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
        ambient = [name for name in custom if name.lower() != "authorization"]
        return dict.fromkeys([*ambient, "OpenAI-Organization", "OpenAI-Project"], omit) | {
            "Authorization": f"Bearer {self.api_key}" if self.api_key else omit
        }


def configured_model() -> LanguageModel | None:
    """The office's model, or None unless both its address and its name are set."""
    base_url, name = settings.LLM_BASE_URL.strip(), settings.LLM_MODEL.strip()
    if not (base_url and name):
        return None
    return LanguageModel(base_url, name, settings.LLM_API_KEY.strip(), settings.LLM_TIMEOUT, settings.LLM_CONTEXT)


def required_model() -> LanguageModel:
    if model := configured_model():
        return model
    message = gettext_noop("No language model is set up. Set LEGALREVIEW_LLM_BASE_URL and LEGALREVIEW_LLM_MODEL.")
    raise ModelError(message, endpoint_down=True)


def question_digest(*parts: str) -> str:
    """Names a question by its model, prompt and data, so that it is never put twice."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def _seconds_to_wait(retry_after: str) -> float | None:
    """The header holds seconds or a date."""
    try:
        return max(0.0, float(retry_after))
    except ValueError:
        try:
            return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
        except ValueError:
            return None


def _is_passing(status: int) -> bool:
    return status in _RETRYABLE_STATUSES or status >= 500


def _refusal(status: int) -> ModelError:
    if _is_passing(status):
        message = gettext_noop("The language model is busy or failing (HTTP %(status)s). Try again later.")
        return RetryableModelError(message, endpoint_down=status == 429, status=status)
    if status in _STATUSES_OF_ONE_REQUEST:
        message = gettext_noop("The language model refused the request (HTTP %(status)s). The text may be too long.")
        return ModelError(message, status=status)
    message = gettext_noop("The language model refused access (HTTP %(status)s). Check its address, name and key.")
    return ModelError(message, endpoint_down=True, status=status)


def _garbled() -> ModelError:
    return RetryableModelError(gettext_noop("The language model's reply was cut off or unreadable."))


def _tokens_read(completion: Any) -> int:
    tokens = getattr(getattr(completion, "usage", None), "prompt_tokens", None)
    return tokens if isinstance(tokens, int) else 0


def _whole_reply(completion: Any) -> str:
    # The package does not validate a reply, so a proxy's web page arrives here as it is.
    try:
        choice = completion.choices[0]
        reply, finish = choice.message.content, choice.finish_reason
    except (AttributeError, LookupError, TypeError) as error:
        raise _garbled() from error
    if finish not in _NATURAL_ENDS or not isinstance(reply, str):
        raise _garbled()
    # Some chat templates open the thinking themselves, so only its end is looked for.
    answer = _THINKING_ENDS.split(reply)[-1].strip()
    if not answer or _THINKING_STARTS.search(answer):
        raise _garbled()
    return storable_text(answer)
