import{e as o}from"./chunk-V5ECC5DF.js";import"./chunk-O2GCLKH2.js";import"./chunk-WOT6VMZA.js";o().catch(r=>console.error(r)).then(()=>import("./start-YBMG2LO6.js"));
