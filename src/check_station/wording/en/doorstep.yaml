# Getting in: the page before the browser's warning, and why a phone or a login may fail.
title: Your browser is about to warn you
why: The station encrypts the game, so that nobody on this Wi-Fi can read your secrets. It has no internet to prove who it is, so the browser will call it unsafe. Here that is expected.
go: Continue
# The steps in each browser, one to a line.
in_chrome: |
  Touch Continue below.
  On the warning, touch “Advanced”.
  Touch “Proceed” or “Continue”, at the very bottom.
in_safari: |
  Touch Continue below.
  On the warning, touch “Show Details”.
  Touch “visit this website”, and then “Visit Website”.
in_firefox: |
  Touch Continue below.
  On the warning, touch “Advanced”.
  Touch “Accept the Risk and Continue”, or “Proceed”.
in_yandex: |
  Touch Continue below.
  On the warning, touch “Details”.
  Touch “Make an exception for this site”.
in_in_app: |
  This app may have no way past the warning, so open its menu.
  Choose “Open in browser”, Chrome or Safari.
  With no such choice, scan the code with the phone's own camera.
in_other: |
  Touch Continue below.
  On the warning, touch “Advanced” or “Details”.
  Choose to go on to the site.
stuck: The browser will remember. If it gives no way on, open the code in Chrome or Safari, or ask the GM.
mobile_data: If it does not connect, turn off mobile data and any VPN, and stay on the game's Wi-Fi.
no_script: This page needs JavaScript. Turn it on in the browser's settings, or use another browser.
no_cookies: The password is right, but this browser blocks cookies, so it cannot stay logged in. Allow them for this address, and try again.
password_hint: Narrators get their password from the GM. The GM's own comes from whoever set the station up.
