"""Readers of documents, mail and chats. Each is imported when its kind of file is met."""
