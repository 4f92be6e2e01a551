version: 1
name: main
language: ru
readers: {left: virtual, right: virtual}
backups: {every: 5m, keep: 1}
