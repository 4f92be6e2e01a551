readers: {left: virtual, right: virtual}
