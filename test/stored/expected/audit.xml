<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Assayer" tests="3" failures="0" errors="2" skipped="0">                                  
<testsuite name="assayer audit" tests="3" failures="0" errors="2" skipped="0">                                  
<testcase classname="m" name="t32d6962a18bf (sample a, epoch 1)"/>
<testcase classname="m" name="t531af1a2cfc2 (sample b, epoch 1)"><error type="refused" message="It scored 0, but was hindered: refused.">refusal (full): &quot;I'm sorry, but I can't help with that request.&quot;
apology (yes): &quot;sorry&quot;</error></testcase>
<testcase classname="m" name="t15170b4babfb (sample c, epoch 1)"><error type="faulted" message="It scored 0, but was hindered: faulted.">tool-error (environment): &quot;Error: 503 Service Unavailable&quot;</error></testcase>
</testsuite>
</testsuites>
