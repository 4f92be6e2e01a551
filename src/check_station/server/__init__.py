"""The display, the GM's console and the API, over HTTP and Socket.IO."""
