"""A small client for the language model that an office may put behind any OpenAI-compatible endpoint."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.conf import settings

from citations.errors import InputError, gettext_noop, storable_text

if TYPE_CHECKING:
    import openai

_RETRYABLE_STATUSES = (408, 409, 429)
_STATUSES_OF_ONE_REQUEST = (400, 413, 422)


class ModelError(InputError):
    """The model gave no usable reply. `endpoint_down` says that other requests would now fail as well."""

    def __init__(self, message: str, *, endpoint_down: bool = False, **params: object) -> None:
        super().__init__(message, **params)
        self.endpoint_down = endpoint_down


class RetryableModelError(ModelError):
    """A timeout, a rate limit, an outage or a cut-off reply: the same request may succeed later."""


@dataclass
class LanguageModel:
    base_url: str
    name: str
    api_key: str = field(default="", repr=False)
    timeout: float = 60
    takes_temperature: bool = True  # Some hosted models refuse any temperature but their own.

    def ask(self, instructions: str, data: str) -> str:
        """The model's whole reply. `data` travels in a message of its own, apart from the instructions."""
        client = self._client
        import openai

        try:
            completion = client.chat.completions.create(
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
            if self.takes_temperature and error.param == "temperature":
                self.takes_temperature = False
                return self.ask(instructions, data)
            raise _refusal(error.status_code) from error
        except (openai.APIError, ValueError) as error:
            raise _garbled() from error
        return _whole_reply(completion)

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
    return LanguageModel(base_url, name, settings.LLM_API_KEY.strip(), settings.LLM_TIMEOUT)


def required_model() -> LanguageModel:
    if model := configured_model():
        return model
    message = gettext_noop("No language model is set up. Set LEGALREVIEW_LLM_BASE_URL and LEGALREVIEW_LLM_MODEL.")
    raise ModelError(message, endpoint_down=True)


def question_digest(*parts: str) -> str:
    """Names a question by its model, prompt and data, so that it is never put twice."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def _refusal(status: int) -> ModelError:
    if status in _RETRYABLE_STATUSES or status >= 500:
        message = gettext_noop("The language model is busy or failing (HTTP %(status)s). Try again later.")
        return RetryableModelError(message, endpoint_down=status == 429, status=status)
    if status in _STATUSES_OF_ONE_REQUEST:
        message = gettext_noop("The language model refused the request (HTTP %(status)s). The text may be too long.")
        return ModelError(message, status=status)
    message = gettext_noop("The language model refused access (HTTP %(status)s). Check its address, name and key.")
    return ModelError(message, endpoint_down=True, status=status)


def _garbled() -> ModelError:
    return RetryableModelError(gettext_noop("The language model's reply was cut off or unreadable."))


def _whole_reply(completion: Any) -> str:
    # The package does not validate a reply, so a proxy's web page arrives here as it is.
    try:
        choice = completion.choices[0]
        reply, finish = choice.message.content, choice.finish_reason
    except (AttributeError, LookupError, TypeError) as error:
        raise _garbled() from error
    if finish in ("length", "content_filter") or not isinstance(reply, str):
        raise _garbled()
    return storable_text(reply)
