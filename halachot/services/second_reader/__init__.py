"""Has the language model read discussions and wordings, and brings its answers to the links."""
